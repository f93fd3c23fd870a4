//! A pool of idle routers, so that queries reuse their allocated tables.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Each concurrent query gets its own router.
pub struct Pool<R>(Mutex<Vec<R>>);

impl<R> Pool<R> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn with_router<T>(
        &self,
        create_router: impl FnOnce() -> R,
        run_query: impl FnOnce(&mut R) -> T,
    ) -> T {
        let idle_router = self.lock().pop();
        let mut router = idle_router.unwrap_or_else(create_router);
        let result = run_query(&mut router);
        self.lock().push(router);
        result
    }

    fn lock(&self) -> MutexGuard<'_, Vec<R>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Defines `OwnedRouter`, a `$router` with the `$model` that it borrows, and `run_query` on its pool.
macro_rules! define_owned_router {
    ($model:ty, $router:ident) => {
        self_cell::self_cell!(
            struct OwnedRouter {
                owner: std::sync::Arc<$model>,
                #[not_covariant]
                dependent: $router,
            }
        );

        impl $crate::pool::Pool<OwnedRouter> {
            fn run_query<T>(
                &self,
                model: &std::sync::Arc<$model>,
                limits: wayfront::Limits,
                run_query: impl FnOnce(&mut $router<'_>) -> T,
            ) -> T {
                let create_router = || OwnedRouter::new(model.clone(), |model| $router::new(model));
                self.with_router(create_router, |owned_router| {
                    owned_router.with_dependent_mut(|_, router| {
                        router.set_limits(limits);
                        run_query(router)
                    })
                })
            }
        }
    };
}
pub(crate) use define_owned_router;
