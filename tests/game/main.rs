//! Every test that is not inside a module, as one program so that it links once.

mod beans;
#[cfg(feature = "client")]
mod budgets;
#[cfg(feature = "client")]
mod cameras;
mod catalogue;
#[cfg(feature = "packs")]
mod characters;
mod claims;
mod command_line;
#[cfg(feature = "client")]
mod couch;
#[cfg(feature = "client")]
mod damage;
#[cfg(feature = "client")]
mod drawing;
mod extras;
#[cfg(feature = "online")]
mod golden;
#[path = "../../examples/hilltop/hilltop.rs"]
mod hilltop;
mod layers;
#[cfg(feature = "client")]
mod living_room;
mod minigames;
#[cfg(feature = "client")]
mod music;
#[cfg(feature = "online")]
mod online;
mod parties;
mod party;
#[cfg(feature = "client")]
mod people;
#[cfg(feature = "client")]
mod released;
mod rig;
#[cfg(feature = "client")]
mod saves;
mod show;
#[cfg(feature = "client")]
mod sound;
mod swarm;
mod text;
mod wire;

#[global_allocator]
static HEAP: beanfeast::platform::heap::Counting = beanfeast::platform::heap::Counting;
