//! `--distinct` and `--memory-limit`, which a keyed puzzle adds to other commands.

use clap::Args;

use crate::plugin::{call::Call, entry::PuzzleCommand};
use crate::shell::{Exit, MemoryArgs};

#[derive(Args)]
#[command(mut_arg("memory_limit", |limit| limit.requires("distinct")))]
pub struct WithDistinct<C: Args> {
    #[command(flatten)]
    command: WithMemory<C>,

    /// Visit each state once, as a puzzle with cycles needs
    #[arg(long)]
    distinct: bool,
}

impl<C: PuzzleCommand> PuzzleCommand for WithDistinct<C> {
    const NAME: &str = C::NAME;
    const ABOUT: &str = C::ABOUT;

    fn run(self, mut call: Call<'_>) -> anyhow::Result<Exit> {
        call.distinct = call.puzzle.keyed().filter(|_| self.distinct);
        self.command.run(call)
    }
}

#[derive(Args)]
pub struct WithMemory<C: Args> {
    #[command(flatten)]
    command: C,

    #[command(flatten)]
    memory: MemoryArgs,
}

impl<C: PuzzleCommand> PuzzleCommand for WithMemory<C> {
    const NAME: &str = C::NAME;
    const ABOUT: &str = C::ABOUT;

    fn run(self, mut call: Call<'_>) -> anyhow::Result<Exit> {
        call.memory_limit = self.memory.memory_limit;
        self.command.run(call)
    }
}
