use beanfeast::platform::heap::Counting;

#[global_allocator]
static HEAP: Counting = Counting;

fn main() -> std::process::ExitCode {
    beanfeast::app::run(&beanfeast::minigames::catalogue(), std::env::args_os().skip(1))
}
