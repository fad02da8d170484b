//! A lock for each key, which exists only while it is held or awaited, as does what it guards.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, PoisonError, Weak},
};

use tokio::sync::{Mutex, OwnedMutexGuard};

pub struct Locks<K, V = ()>(std::sync::Mutex<HashMap<K, Weak<Mutex<V>>>>);

impl<K: Hash + Eq, V: Default> Locks<K, V> {
    pub fn new() -> Self {
        Self(std::sync::Mutex::default())
    }

    pub async fn lock(&self, key: K) -> OwnedMutexGuard<V> {
        self.of(key).lock_owned().await
    }

    fn of(&self, key: K) -> Arc<Mutex<V>> {
        let mut locks = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        locks.retain(|_, lock| lock.strong_count() > 0);
        let lock = locks.get(&key).and_then(Weak::upgrade).unwrap_or_default();
        locks.insert(key, Arc::downgrade(&lock));
        lock
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn only_the_same_key_waits() {
        let locks = Locks::<u8>::new();
        let held = locks.lock(0).await;
        assert!((1..=64).all(|key| locks.lock(key).now_or_never().is_some()));
        assert!(locks.lock(0).now_or_never().is_none());
        drop(held);
        assert!(locks.of(0).try_lock().is_ok());
        assert_eq!(locks.0.lock().unwrap().len(), 1);
    }
}
