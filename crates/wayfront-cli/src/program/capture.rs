//! Drains a pipe on a background thread, so that the writer does not block.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// How long to wait for a pipe to close. Only a process that left the group keeps it open.
const GRACE_PERIOD: Duration = Duration::from_millis(500);

/// The tail of the bytes read from a pipe.
pub struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: Receiver<()>,
}

impl Capture {
    /// Buffers the last `tail_len` bytes or more, up to about twice that many.
    pub fn start(mut pipe: impl Read + Send + 'static, tail_len: usize) -> io::Result<Self> {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let (sender, closed) = mpsc::channel();
        let weak_bytes = Arc::downgrade(&bytes);
        thread::Builder::new().spawn(move || {
            // Dropping the sender signals that the pipe has closed.
            let _sender = sender;
            let mut chunk = [0; 1 << 14];
            loop {
                let length = match pipe.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return,
                    Ok(length) => length,
                };
                let Some(shared_bytes) = weak_bytes.upgrade() else { return };
                let mut bytes = lock_buffer(&shared_bytes);
                bytes.extend_from_slice(&chunk[..length]);
                if bytes.len() / 2 > tail_len {
                    let excess = bytes.len() - tail_len;
                    bytes.drain(..excess);
                }
            }
        })?;
        Ok(Self { bytes, closed })
    }

    pub fn buffered_len(&self) -> usize {
        lock_buffer(&self.bytes).len()
    }

    /// Waits up to [`GRACE_PERIOD`] for the pipe to close, and returns the buffer.
    pub fn finish(self) -> Vec<u8> {
        let _ = self.closed.recv_timeout(GRACE_PERIOD);
        std::mem::take(&mut lock_buffer(&self.bytes))
    }
}

fn lock_buffer(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().unwrap_or_else(PoisonError::into_inner)
}
