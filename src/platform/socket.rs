//! Datagrams. Tests put a fake network behind these traits, under everything else.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::mpsc;

/// Fits any path's MTU.
pub const LARGEST_DATAGRAM: usize = 1200;

/// Never blocks. A datagram that cannot be sent is as good as lost.
pub trait Socket {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]);
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
    fn port(&self) -> u16;
}

pub trait Network {
    /// On every address unless one is given; port 0 is any.
    fn open(&self, address: Option<IpAddr>, port: u16) -> io::Result<Box<dyn Socket>>;
    /// A name or a number, with or without a port. It returns at once, however slow the name server is.
    fn look_up(&self, address: &str, default_port: u16) -> Lookup;
    fn interfaces(&self) -> Vec<NetInterface>;
}

/// Where the answer will come.
pub type Lookup = mpsc::Receiver<io::Result<Vec<SocketAddr>>>;

/// This machine's place on one IPv4 network.
#[derive(Clone)]
pub struct NetInterface {
    pub name: String,
    pub address: Ipv4Addr,
    pub broadcast: Ipv4Addr,
}

impl NetInterface {
    /// The less, the likelier that someone in the same house can reach it.
    pub fn remoteness(&self) -> impl Ord + use<> {
        // How containers, virtual machines and VPNs name theirs.
        const INSIDE_THE_MACHINE: [&str; 12] = [
            "docker",
            "br-",
            "veth",
            "virbr",
            "vmnet",
            "vmware",
            "vbox",
            "virtualbox",
            "lx",
            "cni",
            "podman",
            "bridge",
        ];
        const TUNNELS: [&str; 12] = [
            "tun",
            "tap",
            "utun",
            "wg",
            "wireguard",
            "tailscale",
            "zt",
            "zerotier",
            "ppp",
            "nordlynx",
            "proton",
            "hamachi",
        ];
        let name = self.name.to_lowercase();
        let is_among = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        let is_tunnel = is_among(&TUNNELS) || name.contains("vpn");
        let is_like_a_home = self.address.octets()[..2] == [192, 168];
        let address = self.address;
        (address.is_loopback(), is_among(&INSIDE_THE_MACHINE), address.is_link_local(), is_tunnel, !is_like_a_home)
    }
}

/// The real one.
pub struct Udp;

impl Network for Udp {
    fn open(&self, address: Option<IpAddr>, port: u16) -> io::Result<Box<dyn Socket>> {
        let socket = match address {
            Some(address) => UdpSocket::bind((address, port))?,
            None => match socket_for_both_families() {
                Ok(socket) => {
                    socket.bind(&SocketAddr::from((Ipv6Addr::UNSPECIFIED, port)).into())?;
                    socket.into()
                }
                Err(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, port))?,
            },
        };
        socket.set_nonblocking(true)?;
        let local = socket.local_addr()?;
        if local.is_ipv4() {
            socket.set_broadcast(true)?;
        }
        Ok(Box::new(BoundUdp { socket, local }))
    }

    /// The system's resolver blocks, so it gets a thread, which shares nothing with the game.
    fn look_up(&self, address: &str, default_port: u16) -> Lookup {
        let (sender, lookup) = mpsc::channel();
        let address = address.to_owned();
        std::thread::spawn(move || sender.send(resolve(&address, default_port)));
        lookup
    }

    fn interfaces(&self) -> Vec<NetInterface> {
        let v4 = |interface: if_addrs::Interface| {
            let if_addrs::IfAddr::V4(v4) = interface.addr else { return None };
            let broadcast = if v4.ip.is_loopback() { v4.ip } else { v4.ip | !v4.netmask };
            Some(NetInterface { name: interface.name, address: v4.ip, broadcast })
        };
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter_map(v4).collect()
    }
}

fn resolve(address: &str, default_port: u16) -> io::Result<Vec<SocketAddr>> {
    let bare = address.trim_start_matches('[').trim_end_matches(']');
    let has_port = address.contains(':') && bare.parse::<IpAddr>().is_err();
    let found = if has_port { address.to_socket_addrs()? } else { (bare, default_port).to_socket_addrs()? };
    Ok(found.collect())
}

/// Fails on a machine with no IPv6. Windows gives an IPv6 socket no IPv4 unless it is asked.
fn socket_for_both_families() -> io::Result<socket2::Socket> {
    let socket = socket2::Socket::new(socket2::Domain::IPV6, socket2::Type::DGRAM, None)?;
    socket.set_only_v6(false)?;
    Ok(socket)
}

/// Windows reports an earlier datagram that found nobody, or one too long for the buffer, as an error in the queue.
/// What waits behind it must still be read.
fn past_errors<T>(mut receive: impl FnMut() -> io::Result<T>) -> Option<T> {
    const MOST_ERRORS: usize = 256;
    for _ in 0..MOST_ERRORS {
        match receive() {
            Ok(datagram) => return Some(datagram),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
            Err(_) => {}
        }
    }
    None
}

struct BoundUdp {
    socket: UdpSocket,
    local: SocketAddr,
}

impl Socket for BoundUdp {
    fn send(&mut self, mut to: SocketAddr, datagram: &[u8]) {
        if let IpAddr::V4(v4) = to.ip()
            && self.local.is_ipv6()
        {
            to.set_ip(v4.to_ipv6_mapped().into());
        }
        self.socket.send_to(datagram, to).ok();
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let (length, mut from) = past_errors(|| self.socket.recv_from(buffer))?;
        from.set_ip(from.ip().to_canonical());
        Some((length, from))
    }

    fn port(&self) -> u16 {
        self.local.port()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use io::ErrorKind::{ConnectionReset, WouldBlock};

    #[test]
    fn the_home_network_comes_before_vpns_and_containers() {
        let mut interfaces = [
            ("lo", [127, 0, 0, 1]),
            ("docker0", [172, 17, 0, 1]),
            ("virbr0", [192, 168, 122, 1]),
            ("vEthernet (WSL)", [172, 20, 0, 1]),
            ("tailscale0", [100, 64, 0, 7]),
            ("eth0", [169, 254, 3, 3]),
            ("wlan0", [10, 0, 0, 8]),
        ]
        .map(|(name, address)| NetInterface {
            name: name.into(),
            address: address.into(),
            broadcast: address.into(),
        });
        interfaces.sort_by_key(NetInterface::remoteness);
        assert_eq!([&interfaces[0].name, &interfaces[1].name, &interfaces[6].name], ["wlan0", "tailscale0", "lo"]);
    }

    #[test]
    fn a_reset_does_not_hide_the_datagram_behind_it() {
        let mut queue = [Err(ConnectionReset), Err(ConnectionReset), Ok(7), Err(WouldBlock), Ok(8)].into_iter();
        let mut receive = || queue.next().unwrap().map_err(io::Error::from);
        assert_eq!(past_errors(&mut receive), Some(7));
        assert_eq!(past_errors(&mut receive), None);
        assert_eq!(past_errors(|| Err::<u8, _>(ConnectionReset.into())), None);
    }
}
