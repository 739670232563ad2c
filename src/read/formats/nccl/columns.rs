//! A table's header, and the rows that it describes.

/// Where a table keeps what. Versions and options add and drop columns.
pub struct Columns<'a> {
    /// Those between the count and the first time, such as `type`, `redop` and `root`.
    variant: Vec<&'a str>,
    /// The results of each placement, from its `time` on.
    blocks: Vec<Vec<&'a str>>,
}

/// What was measured of one size.
pub struct Row<'a> {
    pub size: u64,
    /// The type of the elements, then the reduction and the root where there are any.
    pub variant: Vec<(&'a str, &'a str)>,
    pub results: Vec<Measured>,
}

/// One placement's results.
pub struct Measured {
    pub placement: &'static str,
    microseconds: f64,
    /// In GB/s, with two decimals.
    pub bus: f64,
    pub is_wrong: bool,
}

impl Measured {
    /// The size over the time, in GB/s.
    pub fn plain_rate(&self, size: u64) -> f64 {
        size as f64 / self.microseconds / 1e3
    }
}

impl<'a> Columns<'a> {
    /// `None` unless the line is a header.
    pub fn of(line: &'a str) -> Option<Self> {
        let mut words = line.split_whitespace();
        words.by_ref().take(3).eq(["#", "size", "count"]).then_some(())?;
        let mut columns = Self { variant: Vec::new(), blocks: Vec::new() };
        for word in words {
            match columns.blocks.last_mut() {
                _ if matches!(word, "time" | "cputime") => columns.blocks.push(vec![word]),
                Some(block) => block.push(word),
                None => columns.variant.push(word),
            }
        }
        let has_bandwidths = columns.blocks.iter().all(|block| block.contains(&"busbw"));
        (has_bandwidths && matches!(columns.blocks.len(), 1 | 2)).then_some(columns)
    }

    /// `None` if the row is incomplete.
    pub fn row(&self, line: &'a str) -> Option<Row<'a>> {
        let mut words = line.split_whitespace().peekable();
        let size = words.next()?.parse().ok()?;
        let _count = words.next()?;
        let mut variant = Vec::new();
        for &column in &self.variant {
            // The reduction's cell can be blank.
            let word = words.next_if(|word| column != "redop" || word.starts_with(char::is_alphabetic));
            variant.extend(word.filter(|word| !["none", "-1"].contains(word)).map(|word| (column, word)));
        }
        // rccl-tests can leave out the first.
        let placements = &["out-of-place", "in-place"][2 - self.blocks.len()..];
        let measured = |(block, &placement): (&Vec<&str>, &&'static str)| {
            let cells: Vec<&str> = words.by_ref().take(block.len()).collect();
            let position = |names: &[&str]| block.iter().position(|column| names.contains(column));
            let number = |at: usize| cells.get(at)?.parse::<f64>().ok();
            // Old versions print the largest rounding error, starred if too large. New ones count wrong elements.
            let is_wrong = match position(&["#wrong", "error"]) {
                Some(at) => cells.get(at)?.ends_with('*') || number(at) >= Some(1.0),
                None => false,
            };
            Some(Measured {
                placement,
                microseconds: number(0)?,
                bus: number(position(&["busbw"])?)?,
                is_wrong,
            })
        };
        Some(Row {
            size,
            variant,
            results: self.blocks.iter().zip(placements).map(measured).collect::<Option<_>>()?,
        })
    }
}
