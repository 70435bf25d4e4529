//! What can go wrong between a worker and the server.

/// No message has the address in it, since that may hold a password.
#[derive(Debug, thiserror::Error)]
pub enum ExchangeError {
    /// The address cannot be read.
    #[error("expected an address such as redis://HOST:6379")]
    Address,
    /// The server could not be reached, or refused a command.
    #[error("{0}")]
    Server(#[from] redis::RedisError),
    /// Something on the server was left unread.
    #[error("it holds an entry that is damaged, or that no worker wrote")]
    Damaged,
    /// The thread that talks to the server could not be started.
    #[error("no thread could be started for it: {0}")]
    Thread(#[from] std::io::Error),
}
