//! Lets solvers on several machines share one search, through a Valkey or Redis server.
//!
//! `docs/long-computations.md` describes what the server holds. This Rust interface is not promised.

mod courier;
mod error;
mod mailbox;
mod parcel;
mod server;

use std::sync::Arc;
use std::thread::JoinHandle;

use nimstring_solver::quiet::Partners;

use courier::Courier;
pub use error::ExchangeError;
use mailbox::Mailbox;
use server::Server;

/// One worker's link to the others. A thread of its own talks to the server, so no search waits.
pub struct Exchange {
    mailbox: Arc<Mailbox>,
    courier: JoinHandle<Option<ExchangeError>>,
}

impl Exchange {
    /// Connects to the server at a `redis://` address. A password replaces the address's own.
    pub fn join(address: &str, password: Option<&str>) -> Result<Self, ExchangeError> {
        let mailbox = Arc::new(Mailbox::default());
        let courier = Courier::new(Server::connect(address, password)?, Arc::clone(&mailbox));
        let courier = std::thread::Builder::new().spawn(|| courier.run())?;
        Ok(Self { mailbox, courier })
    }

    /// The other workers, as a solver knows them.
    pub fn partners(&self) -> Arc<dyn Partners> {
        self.mailbox.clone()
    }

    /// Sends the last results. An error is the first trouble since joining, none of which can have
    /// changed an answer.
    pub fn leave(self) -> Result<(), ExchangeError> {
        self.mailbox.close();
        match self.courier.join() {
            Ok(trouble) => trouble.map_or(Ok(()), Err),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    }
}
