//! The address that goes into a link, and the names that a request may ask for.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// This machine's address on the local network.
pub(super) fn on_network() -> io::Result<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs()?.into_iter();
    let usable = interfaces.filter(|interface| interface.is_oper_up() && !interface.is_p2p());
    most_local(usable.map(|interface| interface.ip())).ok_or_else(|| {
        let fault = "this machine is on no local network; join one, or give --listen an address";
        io::Error::new(io::ErrorKind::AddrNotAvailable, fault)
    })
}

/// Never a public address. One that ends in 1 is mostly a bridge to containers or virtual
/// machines, and a home's network is mostly 192.168.
fn most_local(addresses: impl Iterator<Item = IpAddr>) -> Option<Ipv4Addr> {
    let private = addresses.filter_map(|address| match address {
        IpAddr::V4(address) => address.is_private().then_some(address),
        IpAddr::V6(_) => None,
    });
    private.min_by_key(|address| {
        let [first, .., last] = address.octets();
        (last == 1, first != 192, first)
    })
}

/// Where a browser finds a listener, which may be on every address at once.
pub(super) fn for_links(bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() {
        return (on_network().unwrap_or(Ipv4Addr::LOCALHOST), bound.port()).into();
    }
    bound
}

/// True if a listener on `bound` serves `host`, which is a name without a port.
///
/// Whoever owns a domain can point it at this machine, so no domain is served.
pub(super) fn serves(bound: IpAddr, host: &str) -> bool {
    match host.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>() {
        Ok(asked) => asked == bound || bound.is_unspecified(),
        Err(_) => {
            host.eq_ignore_ascii_case("localhost")
                && (bound.is_loopback() || bound.is_unspecified())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_friend_is_sent_to_the_likeliest_private_address() {
        let choose = |list: &str| {
            most_local(list.split(' ').map(|text| text.parse().unwrap())).map(|ip| ip.to_string())
        };
        assert_eq!(choose("127.0.0.1 10.8.0.6 192.168.1.5").unwrap(), "192.168.1.5");
        assert_eq!(choose("192.168.122.1 172.17.0.1 10.0.0.7").unwrap(), "10.0.0.7");
        assert_eq!(choose("203.0.113.9 172.20.10.1").unwrap(), "172.20.10.1");
        assert_eq!(choose("127.0.0.1 203.0.113.9 169.254.3.4 fe80::1"), None);
    }

    #[test]
    fn a_listener_serves_its_own_address_and_no_domain() {
        let served = |bound: &str| {
            ["127.0.0.1", "LocalHost", "192.168.1.5", "[::1]", "example.com"]
                .map(|host| u8::from(serves(bound.parse().unwrap(), host)))
        };
        assert_eq!(served("127.0.0.1"), [1, 1, 0, 0, 0]);
        assert_eq!(served("::1"), [0, 1, 0, 1, 0]);
        assert_eq!(served("192.168.1.5"), [0, 0, 1, 0, 0]);
        assert_eq!(served("0.0.0.0"), [1, 1, 1, 1, 0]);
    }
}
