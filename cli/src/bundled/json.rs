//! JSON that is too long to hold, or is written before its end is known.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

/// An array whose elements the closure makes as they are written.
pub struct Lazy<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// An object that is written piece by piece, as results arrive.
pub struct Object<W> {
    pub out: W,
    /// Whether no comma is due before the next piece.
    is_first: bool,
}

impl<W: Write> Object<W> {
    pub fn begin(mut out: W) -> io::Result<Self> {
        CompactFormatter.begin_object(&mut out)?;
        Ok(Object { out, is_first: true })
    }

    /// Names the value or the array that comes next.
    pub fn key(&mut self, name: &str) -> io::Result<&mut Self> {
        self.value(name)?;
        CompactFormatter.begin_object_value(&mut self.out)?;
        self.is_first = true;
        Ok(self)
    }

    pub fn value(&mut self, value: impl Serialize) -> io::Result<()> {
        CompactFormatter.begin_array_value(&mut self.out, std::mem::take(&mut self.is_first))?;
        Ok(serde_json::to_writer(&mut self.out, &value)?)
    }

    /// Adds values that are already JSON, each with a comma before it.
    pub fn rendered(&mut self, values: &[u8]) -> io::Result<()> {
        let skip = usize::from(!values.is_empty() && std::mem::take(&mut self.is_first));
        self.out.write_all(&values[skip..])
    }

    pub fn begin_array(&mut self) -> io::Result<()> {
        CompactFormatter.begin_array_value(&mut self.out, self.is_first)?;
        self.is_first = true;
        CompactFormatter.begin_array(&mut self.out)
    }

    pub fn end_array(&mut self) -> io::Result<()> {
        self.is_first = false;
        CompactFormatter.end_array(&mut self.out)
    }

    /// Ends with the field that every result has.
    pub fn end(mut self, complete: bool) -> io::Result<()> {
        self.key("complete")?.value(complete)?;
        self.close()
    }

    pub fn close(mut self) -> io::Result<()> {
        CompactFormatter.end_object(&mut self.out)?;
        writeln!(self.out)?;
        self.out.flush()
    }
}
