//! Opening the database, and the secrets that it keeps.

mod adding;
mod moderation;
mod reading;

pub use moderation::Moderation;

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::{Connection, OptionalExtension, Params, Transaction, TransactionBehavior};
use std::path::Path;
use std::time::Duration;
use wingmate_protocol::Secret;
use wingmate_store::{create_once, refuse_newer};

const FORMAT: u16 = 1;
/// `WMBD`, so that another program's database isn't taken for one.
const APPLICATION_ID: i64 = 0x574D_4244;
/// A moderator's command may be writing.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub enum SecretName {
    /// Every daily seed follows from it.
    Daily,
    /// A server that shows it may hand over its runs.
    Fleet,
}

impl SecretName {
    fn as_str(self) -> &'static str {
        match self {
            SecretName::Daily => "daily",
            SecretName::Fleet => "fleet",
        }
    }
}

/// One connection. Others, in any process, can read while it writes.
pub struct Database(Connection);

impl Database {
    /// It makes the file if there is none.
    pub fn open(path: &Path) -> Result<Database> {
        // SQLite would let everyone read it.
        if !path.exists() {
            create_once(path, &[])?;
        }
        let open = || {
            let database = Database(Connection::open(path)?);
            database.prepare().map(|()| database)
        };
        open().with_context(|| format!("can't use the boards in {}", path.display()))
    }

    fn prepare(&self) -> Result<()> {
        self.0.busy_timeout(BUSY_TIMEOUT)?;
        self.0.set_prepared_statement_cache_capacity(64);
        let is_new = self.check_format()?;
        self.0.pragma_update(None, "journal_mode", "wal")?;
        // A run that has been announced as ranked must outlast a loss of power too.
        self.0.pragma_update(None, "synchronous", "full")?;
        if is_new {
            self.write(|| {
                // Another server of this folder may have got there first.
                if self.check_format()? {
                    self.0.execute_batch(include_str!("schema.sql"))?;
                    self.0.pragma_update(None, "user_version", FORMAT)?;
                    self.0.pragma_update(None, "application_id", APPLICATION_ID)?;
                    self.replace_secret(SecretName::Daily)?;
                    self.replace_secret(SecretName::Fleet)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Returns whether it is still empty.
    fn check_format(&self) -> Result<bool> {
        let (format, id, tables): (i64, i64, i64) = self.0.query_row(
            "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id",
            [],
            |row| row.try_into(),
        )?;
        ensure!(id == APPLICATION_ID || tables == 0, "it is another program's database");
        refuse_newer(format, FORMAT).map_err(|newer| {
            anyhow!("it is from a newer Wingmate ({newer}), and is left as it is")
        })?;
        Ok(tables == 0)
    }

    /// Empties SQLite's write-ahead log into the database's file, which can then be copied alone.
    pub fn checkpoint(&self) -> Result<()> {
        Ok(self.0.pragma_update(None, "wal_checkpoint", "truncate")?)
    }

    /// All that `work` writes is kept, or none of it.
    fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = Transaction::new_unchecked(&self.0, TransactionBehavior::Immediate)?;
        let done = work()?;
        transaction.commit()?;
        Ok(done)
    }

    /// Returns how many rows it changed.
    fn execute(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(values)?)
    }

    /// That of the first row, if there is one.
    fn number(&self, sql: &str, values: impl Params) -> Result<Option<i64>> {
        Ok(self.0.prepare_cached(sql)?.query_row(values, |row| row.get(0)).optional()?)
    }

    pub fn secret(&self, name: SecretName) -> Result<Secret> {
        let find = "SELECT secret FROM secrets WHERE name = ?";
        Ok(self.0.query_row(find, [name.as_str()], |row| row.get::<_, String>(0))?.parse()?)
    }

    fn replace_secret(&self, name: SecretName) -> Result<()> {
        let secret = Secret::generate_for_a_server()?.reveal();
        self.0.execute("REPLACE INTO secrets VALUES (?, ?)", (name.as_str(), secret))?;
        Ok(())
    }
}
