//! The options of the browser view.

use std::net::SocketAddr;

use clap::Args;

#[derive(Args, Clone)]
#[command(next_help_heading = "Browser")]
pub struct BrowserArgs {
    /// Serve a link for the remote seat and a link for watchers, beside any view
    #[arg(long)]
    pub invite: bool,
    /// Where to serve links; 0.0.0.0 is every address of this machine [default: 127.0.0.1 and a free port]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = address)]
    pub listen: Option<SocketAddr>,
    /// With --view web, print the link and start no browser
    #[arg(long)]
    pub no_open: bool,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let numeric = text.trim().to_ascii_lowercase().replacen("localhost:", "127.0.0.1:", 1);
    numeric.parse().map_err(|_| "give an IP address and a port, such as 192.168.1.5:8080")
}
