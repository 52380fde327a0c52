//! Handles are numbers that are never reused, so a stale or foreign one is recognised.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::boundary::{Result, fail};

/// What C holds as a `void *`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Handle(usize);

const _: () = assert!(size_of::<Handle>() == size_of::<*mut c_void>());

impl Handle {
    pub const NULL: Self = Self(0);

    /// It is no address that a process can have, nor a small integer passed by mistake.
    pub fn fresh() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0x00D5 << 48);
        Self(NEXT.fetch_add(16, Ordering::Relaxed))
    }
}

/// The live objects of one kind.
pub struct Registry<T> {
    noun: &'static str,
    live: Mutex<BTreeMap<Handle, Arc<T>>>,
}

impl<T> Registry<T> {
    pub const fn new(noun: &'static str) -> Self {
        Self { noun, live: Mutex::new(BTreeMap::new()) }
    }

    pub fn add(&self, object: T) -> Handle {
        let handle = Handle::fresh();
        lock(&self.live).insert(handle, Arc::new(object));
        handle
    }

    pub fn get(&self, handle: Handle) -> Result<Arc<T>> {
        let found = lock(&self.live).get(&handle).cloned();
        self.found(handle, found)
    }

    pub fn find(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Handle> {
        lock(&self.live).iter().find(|(_, object)| is_wanted(object)).map(|(&handle, _)| handle)
    }

    pub fn remove(&self, handle: Handle) -> Result<Arc<T>> {
        let found = remove(&self.live, &handle);
        self.found(handle, found)
    }

    fn found(&self, handle: Handle, object: Option<Arc<T>>) -> Result<Arc<T>> {
        match (object, self.noun) {
            (Some(object), _) => Ok(object),
            (None, noun) if handle == Handle::NULL => fail!(InvalidArg: "the {noun} is NULL"),
            (None, noun) => fail!(InvalidArg: "the {noun} was freed already, or never was one"),
        }
    }
}

/// Takes an entry out of a global map, and leaves nothing for a leak checker once it is empty.
pub fn remove<K: Ord, V>(map: &Mutex<BTreeMap<K, V>>, key: &K) -> Option<V> {
    let mut map = lock(map);
    let value = map.remove(key);
    if map.is_empty() {
        *map = BTreeMap::new();
    }
    value
}

/// A panic has been reported as a failure already, and need not fail every later call.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
