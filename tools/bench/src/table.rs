//! A table that reads well both in a terminal and as Markdown.

use std::fmt;

pub struct Table {
    pub title: String,
    /// The header first.
    rows: Vec<Vec<String>>,
}

/// Two decimals, or as many as give three digits.
pub fn figure(value: f64) -> String {
    format!("{value:.*}", [100.0, 10.0].iter().filter(|&&limit| value < limit).count())
}

impl Table {
    pub fn new(title: String, header: impl IntoIterator<Item = String>) -> Self {
        Self { title, rows: vec![header.into_iter().collect()] }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Adds a row, unless it has no figure.
    pub fn push_figures(&mut self, label: &str, figures: &[Option<f64>]) {
        if figures.iter().any(Option::is_some) {
            let cells = figures.iter().map(|value| value.map(figure).unwrap_or_default());
            self.push([label.into()].into_iter().chain(cells));
        }
    }
}

impl fmt::Display for Table {
    /// Leaves out the columns that are empty.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = |column: usize| self.rows.iter().map(move |row| &row[column]);
        let columns: Vec<_> = (0..self.rows[0].len())
            .filter(|&column| cells(column).skip(1).any(|cell| !cell.is_empty()))
            .map(|column| {
                let width = cells(column).map(|cell| cell.chars().count()).max().unwrap_or(0);
                let numeric = cells(column)
                    .skip(1)
                    .all(|cell| cell.is_empty() || cell.parse::<f64>().is_ok());
                (column, width, numeric)
            })
            .collect();
        if columns.is_empty() {
            return writeln!(formatter, "{}: there is nothing to list.", self.title);
        }
        writeln!(formatter, "{}:\n", self.title)?;
        for (index, row) in self.rows.iter().enumerate() {
            for &(column, width, numeric) in &columns {
                let cell = &row[column];
                if numeric {
                    write!(formatter, "| {cell:>width$} ")
                } else {
                    write!(formatter, "| {cell:width$} ")
                }?;
            }
            writeln!(formatter, "|")?;
            if index == 0 {
                for &(_, width, numeric) in &columns {
                    write!(
                        formatter,
                        "|{}{}",
                        "-".repeat(width + 1),
                        if numeric { ':' } else { '-' }
                    )?;
                }
                writeln!(formatter, "|")?;
            }
        }
        Ok(())
    }
}
