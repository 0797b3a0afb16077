//! Flags that many commands take, and parsers for their values.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

use ransack::Controls;

use super::memory;

const MAX_THREADS: usize = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct GlobalArgs {
    /// Print one JSON document
    #[arg(long, global = true)]
    pub json: bool,

    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = in_range(1..=MAX_THREADS))]
    pub threads: Option<usize>,
}

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct LimitArgs {
    /// Stop after this long, such as 200ms, 1.5s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = duration, allow_hyphen_values = true)]
    #[arg(help_heading = "Limits")]
    pub time_limit: Option<Duration>,

    /// Stop after this many moves have been tried
    #[arg(long, value_name = "N", value_parser = in_range(0..=u64::MAX))]
    #[arg(allow_negative_numbers = true, help_heading = "Limits")]
    pub node_limit: Option<u64>,
}

impl LimitArgs {
    pub fn apply<'a>(&self, mut controls: Controls<'a>) -> Controls<'a> {
        if let Some(limit) = self.time_limit {
            controls = controls.time_limit(limit);
        }
        if let Some(limit) = self.node_limit {
            controls = controls.node_limit(limit);
        }
        controls
    }
}

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct MemoryArgs {
    /// Stop before the remembered states take more than this, such as 512MiB
    #[arg(long, value_name = "SIZE", value_parser = bytes, default_value = memory::default_limit_text())]
    #[arg(allow_hyphen_values = true, help_heading = "Limits")]
    pub memory_limit: u64,
}

/// Parses a whole number; anything else gets a message that gives the range.
pub fn in_range<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| match text.trim().parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!("expected a whole number from {} to {}", range.start(), range.end())),
    }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    if text.split(|c: char| !c.is_alphabetic()).any(|unit| unit == "M") {
        return Err("M would mean months; write m for minutes, or months in full".to_owned());
    }
    humantime::parse_duration(text)
        .map_err(|_| "expected a time with its unit, such as 200ms, 1.5s, 10m or 2h".to_owned())
}

pub fn bytes(text: &str) -> Result<u64, String> {
    let size: Result<bytesize::ByteSize, _> = text.parse();
    size.map(|size| size.as_u64()).map_err(|_| "expected a size such as 512MiB or 4GiB".to_owned())
}
