//! `count --method`, for a puzzle that can be counted by layers.

use clap::{Args, ValueEnum, builder::Resettable::Reset};

use crate::plugin::{call::Call, entry::PuzzleCommand};
use crate::shell::Exit;

/// A way to run `count`, for [`Plugin::layers`](crate::Plugin::layers).
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum CountMethod {
    /// Follow every path, in little memory
    Tree,
    /// Merge the equal states of each depth; takes no checkpoint
    Layers,
}

#[derive(Args)]
#[command(mut_arg("memory_limit", |limit| limit.requires(Reset)))]
pub struct WithMethod<C: Args, const PREFERS_LAYERS: bool> {
    #[command(flatten)]
    command: C,

    /// How to count
    #[arg(long, default_value = if PREFERS_LAYERS { "layers" } else { "tree" })]
    #[arg(default_value_if("distinct", "true", "tree"))]
    method: CountMethod,
}

impl<C: PuzzleCommand, const PREFERS_LAYERS: bool> PuzzleCommand for WithMethod<C, PREFERS_LAYERS> {
    const NAME: &str = C::NAME;
    const ABOUT: &str = C::ABOUT;

    fn run(self, mut call: Call<'_>) -> anyhow::Result<Exit> {
        call.method = Some(self.method);
        self.command.run(call)
    }
}
