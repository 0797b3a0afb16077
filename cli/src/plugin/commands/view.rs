//! `view`.

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::{Context as _, ensure};
use clap::Args;
use itertools::Itertools;
use serde_json::json;

use crate::plugin::view::{self, DEEPEST, Viewer};
use crate::plugin::{call::Call, entry::PuzzleCommand};
use crate::shell::{Exit, MemoryArgs, duration, in_range, output};

#[derive(Args)]
pub struct View {
    /// The port to listen on, at 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "PORT", value_parser = in_range(0..=u16::MAX))]
    #[arg(allow_negative_numbers = true)]
    port: Option<u16>,

    /// Print the URL, but open no browser
    #[arg(long)]
    no_open: bool,

    /// Stop each search that the page asks for after this long
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "30s")]
    #[arg(allow_hyphen_values = true, help_heading = "Limits")]
    time_limit: Duration,

    #[command(flatten)]
    memory: MemoryArgs,
}

impl PuzzleCommand for View {
    const NAME: &str = "view";
    const ABOUT: &str = "Explore the search tree in a browser";

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        ensure!(call.after.len() <= DEEPEST, "--after: the page follows up to {DEEPEST} moves");
        let port = self.port.unwrap_or(0);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port} of 127.0.0.1"))?;
        let mut url = format!("http://{}/", listener.local_addr()?);
        if !call.after.is_empty() {
            url += &format!("#{}", call.after.iter().join(","));
        }

        if call.context.json { output::json(&json!({ "url": url })) } else { output::line(&url) }?;
        if !self.no_open && open::that_detached(&url).is_err() {
            output::note("no browser could be started; open the URL in one");
        }
        if call.context.for_a_person() {
            output::note("serving the page until Ctrl-C");
        }
        let viewer = Viewer {
            definition: call.definition,
            puzzle: call.puzzle,
            instance: call.instance_name(),
            time_limit: self.time_limit,
            memory_limit: self.memory.memory_limit,
        };
        match view::serve(listener, &viewer)? {}
    }
}
