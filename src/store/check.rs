//! Looks for damage in the index.

use super::{Store, StoreResult};

/// What each query counts, and the query.
const FAULTS: [(&str, &str); 5] = [
    (
        "edges with an end that is no symbol",
        "SELECT count(*) FROM edges
         WHERE source NOT IN (SELECT id FROM symbols) OR target NOT IN (SELECT id FROM symbols)",
    ),
    ("symbols whose parent is missing", "SELECT count(*) FROM symbols WHERE parent NOT IN (SELECT id FROM symbols)"),
    ("symbols whose file is missing", "SELECT count(*) FROM symbols WHERE file NOT IN (SELECT id FROM files)"),
    (
        "rows of symbols too many or too few",
        "SELECT abs(count(*) - (SELECT coalesce(sum(symbols), 0) FROM files)) FROM symbols",
    ),
    (
        "rows of edges too many or too few",
        "SELECT abs(count(*) - (SELECT coalesce(sum(edges), 0) FROM files)) FROM edges",
    ),
];

impl Store {
    /// One line for each kind of damage found.
    pub fn faults(&self) -> StoreResult<Vec<String>> {
        let mut check = self.connection.prepare("PRAGMA integrity_check(10)")?;
        let mut faults = check.query_map([], |row| row.get(0))?.collect::<Result<Vec<String>, _>>()?;
        faults.retain(|line| line != "ok");
        for (what, query) in FAULTS {
            let count: i64 = self.connection.query_row(query, [], |row| row.get(0))?;
            faults.extend((count > 0).then(|| format!("{what}: {count}")));
        }
        Ok(faults)
    }
}
