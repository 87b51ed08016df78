//! Real processes: on loopback, and for discovery, between network namespaces made for the purpose.

use crate::couch::Running;
use crate::rig::*;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

fn player(folder: &Path, name: &str, arguments: &str) -> Running {
    let arguments = format!(
        "--headless --autopilot --once --quit-after 100 --name {name} --data-dir {name} --report {name}.json {arguments}"
    );
    Running(beanfeast(&arguments).current_dir(folder).spawn().unwrap())
}

fn reports<const N: usize>(folder: &Path, players: [(&str, Running); N]) -> [beanfeast::app::report::Report; N] {
    players.map(|(name, mut process)| {
        assert!(process.0.wait().unwrap().success());
        parse_report(std::fs::read(folder.join(format!("{name}.json"))).unwrap())
    })
}

/// A server on loopback, and its port.
pub fn serve(folder: &Path) -> (Running, String) {
    let mut command = beanfeast("serve --bind 127.0.0.1 --port 0 --data-dir .");
    let mut server = Running(command.current_dir(folder).stderr(Stdio::piped()).spawn().unwrap());
    let greeting = BufReader::new(server.0.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    (server, greeting.rsplit(' ').next().unwrap().to_owned())
}

#[test]
fn a_server_runs_a_room_for_two_processes_and_saves_its_leaderboard_on_sigterm() {
    let folder = scratch("server");
    let (mut server, port) = serve(&folder);
    let arguments =
        format!("--join localhost:{port} --room ab12 --password pw --game tug --cpus 1 --difficulty easy --wait-for 2");
    let [ann, bob] = reports(&folder, ["Ann", "Bob"].map(|name| (name, player(&folder, name, &arguments))));
    assert!(
        ann.rounds.len() == 1 && ann.rounds == bob.rounds && ann.standings == bob.standings && ann.standings.len() == 3
    );

    let refused = beanfeast(&format!("--headless --join 127.0.0.1:{port} --room ab12 --data-dir ."))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(refused.status.code() == Some(1) && String::from_utf8_lossy(&refused.stderr).contains("password"));
    let taken =
        beanfeast(&format!("serve --bind 127.0.0.1 --port {port} --data-dir .")).current_dir(&folder).output().unwrap();
    assert!(taken.status.code() == Some(1) && String::from_utf8_lossy(&taken.stderr).contains("in use"));

    succeed(Command::new("kill").arg(server.0.id().to_string()));
    assert!(server.0.wait().unwrap().success());
    let saved = std::fs::read_to_string(folder.join("leaderboard.ron")).unwrap();
    assert!(saved.contains("\"Ann\"") && saved.contains("\"Bob\""));
}

/// A shell script with no network but what it makes, whose `$0` is the game.
fn isolated(script: &str, folder: &Path) -> Command {
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--net", "sh", "-c", script, env!("CARGO_BIN_EXE_beanfeast")]).current_dir(folder);
    command
}

fn has_namespaces() -> bool {
    isolated("ip link add one0 type veth peer name two0", Path::new(".")).output().unwrap().status.success()
}

/// The host has two networks and the guest is on both. Neither can reach this machine's own.
const TWO_NAMESPACES: &str = r#"
set -e
unshare --net sleep 60 & other=$!
trap 'kill $other $host' EXIT
while [ "$(readlink /proc/$other/ns/net)" = "$(readlink /proc/self/ns/net)" ]; do sleep 0.05; done
for n in 1 2; do
    ip link add here$n type veth peer name there$n netns $other
    ip address add 10.77.$n.1/24 dev here$n
    ip link set here$n up
    nsenter --net --target $other sh -c "ip address add 10.77.$n.2/24 dev there$n; ip link set there$n up"
done
nsenter --net --target $other "$0" --headless --host 7001 --wait-for 9 --name Hostess --data-dir host --quit-after 30 & host=$!
"$0" --headless --script script.txt --data-dir guest --quit-after 9 --report report.json
"#;

#[test]
fn a_pad_finds_a_game_in_another_network_namespace_listed_once_and_joins_it() {
    let folder = scratch("discovery");
    if !has_namespaces() {
        return eprintln!("skipped: this system does not allow network namespaces");
    }
    // Down once from the only game is Address, and up from there is the game again; a second listing would break that.
    let script = taps("a up up up up up a a")
        + "4 0 button down\n4.2 0 button a\n4.4 0 button b\n4.6 0 button up\n5 0 button a\n";
    std::fs::write(folder.join("script.txt"), script).unwrap();
    succeed(&mut isolated(TWO_NAMESPACES, &folder));
    let report = parse_report(std::fs::read(folder.join("report.json")).unwrap());
    assert_eq!((report.standings.len(), report.standings[0].name.as_str()), (2, "Hostess"));
}

/// Three machines on one switch, from which `$1` is unplugged for `$2` seconds once the show is under way.
const A_GAP: &str = r#"
set -e
ip link add switch up type bridge
for n in 1 2 3; do
    unshare --net sleep 400 & box=$!
    boxes="$boxes $box"
    trap 'kill $boxes' EXIT
    while [ "$(readlink /proc/$box/ns/net)" = "$(readlink /proc/self/ns/net)" ]; do sleep 0.05; done
    ip link add port$n master switch up type veth peer name wifi netns $box
    nsenter --net --target $box sh -c "ip address add 10.77.0.$n/24 dev wifi; ip link set wifi up"
    role="--join 10.77.0.1"
    [ $n != 1 ] || role="--host 7326 --wait-for 3 --game tug --rounds 4 --cpus 1 --difficulty expert"
    nsenter --net --target $box "$0" $role --headless --once --quit-after 300 --name P$n --data-dir $n --report $n.json 2>$n.log &
    games="$games $!"
    sleep 1
done
sleep 9
ip link set port$1 nomaster
sleep $2
ip link set port$1 master switch
for game in $games; do wait $game; done
"#;

#[test]
fn a_host_or_a_guest_cut_off_for_10_or_60_seconds_ends_in_one_party_with_its_points_counted_once() {
    if !has_namespaces() {
        return eprintln!("skipped: this system does not allow network namespaces");
    }
    let parties = [("1", "10"), ("1", "60"), ("2", "10"), ("2", "60")].map(|(machine, seconds)| {
        let folder = scratch(&format!("gap-{machine}-{seconds}"));
        (Running(isolated(A_GAP, &folder).args([machine, seconds]).spawn().unwrap()), folder)
    });
    for (mut party, folder) in parties {
        assert!(party.0.wait().unwrap().success(), "{folder:?}");
        let report = |machine: u32| parse_report(std::fs::read(folder.join(format!("{machine}.json"))).unwrap());
        let first = report(1);
        assert_eq!((first.rounds.len(), first.standings.len()), (4, 4), "{folder:?}");
        for machine in 1..=3 {
            assert_eq!((&report(machine).rounds, &report(machine).standings), (&first.rounds, &first.standings));
            let [profile] = crate::saves::read(&folder.join(machine.to_string())).list().to_vec().try_into().unwrap();
            let standing = first.standings.iter().find(|standing| standing.name == profile.name).unwrap();
            assert_eq!((profile.points, profile.party_wins), (standing.points.into(), (standing.place == 1).into()));
        }
    }
}

#[test]
fn a_host_and_a_guest_on_one_data_folder_both_keep_their_points() {
    if !has_namespaces() {
        return eprintln!("skipped: this system does not allow network namespaces");
    }
    let folder = scratch("one-folder");
    let script = r#"
        ip link set lo up
        both="--headless --once --quit-after 100 --data-dir ."
        "$0" $both --name Ann --host 7326 --wait-for 2 --game tug --cpus 1 --report report.json &
        "$0" $both --name Bob --join 127.0.0.1 && wait $!
    "#;
    succeed(&mut isolated(script, &folder));
    let report = parse_report(std::fs::read(folder.join("report.json")).unwrap());
    let saved = crate::saves::read(&folder);
    for standing in &report.standings[..2] {
        let profile = saved.list().iter().find(|profile| profile.name == standing.name).unwrap();
        assert!(profile.points > 0 && profile.points == u64::from(standing.points));
    }
}

#[test]
fn a_server_stops_in_good_order_when_its_terminal_closes_unless_told_to_ignore_that() {
    let folder = scratch("hang-up");
    let (mut server, _) = serve(&folder);
    succeed(Command::new("kill").args(["-HUP", &server.0.id().to_string()]));
    assert!(server.0.wait().unwrap().success());

    let script = r#"nohup "$0" serve --bind 127.0.0.1 --port 0 --data-dir . & sleep 1; kill -HUP $!; sleep 1; kill $!"#;
    succeed(Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_beanfeast")]).current_dir(&folder));
}
