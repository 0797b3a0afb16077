//! What a callback answers.

use std::ops::ControlFlow;

use super::Stop;

/// What a callback may return: nothing, to go on, or a [`ControlFlow`], whose `Break` ends the
/// search with [`Stop::Requested`]. Sealed.
#[diagnostic::on_unimplemented(
    message = "a callback cannot return `{Self}`",
    note = "return nothing to go on, or a `std::ops::ControlFlow<()>` to be able to stop"
)]
pub trait Reply: sealed::Decision {}

impl Reply for () {}
impl Reply for ControlFlow<()> {}

pub(crate) mod sealed {
    use super::{ControlFlow, Stop};

    pub trait Decision {
        fn decide(self) -> Result<(), Stop>;
    }

    impl Decision for () {
        #[inline]
        fn decide(self) -> Result<(), Stop> {
            Ok(())
        }
    }

    impl Decision for ControlFlow<()> {
        #[inline]
        fn decide(self) -> Result<(), Stop> {
            self.continue_value().ok_or(Stop::Requested)
        }
    }
}
