//! Bytes by name, in IndexedDB. What a browser refuses to keep stays in memory until the page closes.
//!
//! A name holds its format's number, so that a page never meets what a later version has written.
//! The settings hold theirs inside.

use crate::page::{EventSender, window};
use idb::{
    Database, DatabaseEvent, Error, Factory, KeyRange, ObjectStore, ObjectStoreParams,
    TransactionMode,
};
use js_sys::Uint8Array;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Duration;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use wasmtimer::tokio::timeout;

const DATABASE: &str = "wingmate";
const STORE: &str = "files";
/// Some private windows neither open it nor refuse.
const TIME_TO_OPEN: Duration = Duration::from_secs(5);

/// Its clones are the same storage.
#[derive(Clone)]
pub struct Storage(Rc<Shared>);

struct Shared {
    database: RefCell<Option<Database>>,
    /// What is on its way to the database, or isn't going there.
    in_memory: RefCell<BTreeMap<String, Rc<[u8]>>>,
    /// What the database failed to read, and so must not be written over.
    unread: RefCell<BTreeSet<String>>,
    has_warned: Cell<bool>,
    has_asked_to_persist: Cell<bool>,
    events: EventSender,
}

impl Storage {
    pub async fn open(events: EventSender) -> Storage {
        let database = timeout(TIME_TO_OPEN, open_database()).await.ok().and_then(Result::ok);
        let (in_memory, unread, has_warned, has_asked_to_persist) = Default::default();
        let database = database.into();
        Storage(Rc::new(Shared {
            database,
            in_memory,
            unread,
            has_warned,
            has_asked_to_persist,
            events,
        }))
    }

    /// Otherwise a browser that is short of space may clear all that the site keeps. Firefox asks
    /// the player, so call it only once there is something to lose.
    pub fn ask_to_persist(&self) {
        if !self.0.has_asked_to_persist.replace(true)
            && let Ok(answer) = window().navigator().storage().persist()
        {
            spawn_local(async { _ = JsFuture::from(answer).await });
        }
    }

    pub fn warn(&self, clause: String) {
        self.0.events.warn(clause);
    }

    pub async fn get(&self, name: &str) -> Option<Rc<[u8]>> {
        let held = || self.0.in_memory.borrow().get(name).cloned();
        if let Some(bytes) = held() {
            return Some(bytes);
        }
        let stored = async {
            self.store(TransactionMode::ReadOnly)?
                .get(idb::Query::Key(name.into()))
                .ok()?
                .await
                .ok()
        };
        let stored = stored.await;
        // It may have been put meanwhile.
        held().or_else(|| {
            let mut unread = self.0.unread.borrow_mut();
            _ = if stored.is_some() { unread.remove(name) } else { unread.insert(name.into()) };
            Some(Uint8Array::new(&stored??).to_vec().into())
        })
    }

    /// In order.
    pub async fn names_from(&self, prefix: &str) -> BTreeSet<String> {
        let in_memory = || {
            self.0.in_memory.borrow().keys().filter(|it| it.starts_with(prefix)).cloned().collect()
        };
        let mut names: BTreeSet<String> = in_memory();
        let stored = async {
            let range =
                KeyRange::bound(&prefix.into(), &format!("{prefix}\u{FFFF}").into(), None, None)
                    .ok()?;
            self.store(TransactionMode::ReadOnly)?
                .get_all_keys(Some(range.into()), None)
                .ok()?
                .await
                .ok()
        };
        names.extend(stored.await.into_iter().flatten().filter_map(|name| name.as_string()));
        names
    }

    /// In memory only.
    pub fn hold(&self, name: &str, bytes: Rc<[u8]>) {
        self.0.in_memory.borrow_mut().insert(name.into(), bytes);
    }

    /// It can be read back at once.
    pub fn put(&self, name: &str, bytes: Vec<u8>) {
        let (storage, name, bytes) = (self.clone(), name.to_owned(), Rc::<[u8]>::from(bytes));
        self.hold(&name, bytes.clone());
        let may_write = !self.0.unread.borrow().contains(&name);
        let written =
            self.store(TransactionMode::ReadWrite).filter(|_| may_write).and_then(|store| {
                store.put(&Uint8Array::from(&*bytes), Some(&name.as_str().into())).ok()?;
                store.transaction().commit().ok()
            });
        spawn_local(async move {
            if async { written?.await.ok() }.await.is_some_and(|result| result.is_committed()) {
                storage.0.in_memory.borrow_mut().retain(|_, held| !Rc::ptr_eq(held, &bytes));
            } else if !storage.0.has_warned.replace(true) {
                storage.warn("this browser's storage is off or full, so settings, scores and replays last only until the page closes".into());
            }
        });
    }

    pub fn remove(&self, name: &str) {
        self.0.in_memory.borrow_mut().remove(name);
        self.store(TransactionMode::ReadWrite)
            .map(|store| store.delete(idb::Query::Key(name.into())));
    }

    fn store(&self, mode: TransactionMode) -> Option<ObjectStore> {
        let transaction = self.0.database.borrow().as_ref()?.transaction(&[STORE], mode);
        if transaction.is_err() {
            // A browser may close it under a page that has been in the background.
            self.0.database.take();
            let storage = self.clone();
            spawn_local(async move { _ = storage.0.database.replace(open_database().await.ok()) });
        }
        transaction.ok()?.object_store(STORE).ok()
    }
}

async fn open_database() -> Result<Database, Error> {
    let mut request = Factory::new()?.open(DATABASE, Some(1))?;
    request.on_upgrade_needed(|event| {
        let _ =
            event.database().and_then(|it| it.create_object_store(STORE, ObjectStoreParams::new()));
    });
    request.await
}
