//! A server's socket, which under load is read at fixed times and not as each packet comes.
//!
//! Waking for a packet costs more than handling it. A socket that the runtime watches also wakes a
//! thread after each send, to say that it can be written to, so a busy one isn't watched at all.

use super::endpoint::{Network, bind_udp};
use quinn::udp::{RecvMeta, Transmit, UdpSocketState};
use quinn::{AsyncUdpSocket, UdpPoller};
use std::io::{self, ErrorKind, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::io::Interest;
use tokio::time::{Instant, Sleep, sleep_until};

/// Packets are counted over so long.
const SPELL: Duration = Duration::from_millis(500);
/// With so many in a spell it is busy, which takes about four rooms, until there are half as many.
const BUSY_PACKETS: usize = 300;
/// Linux's default buffer holds about twice this many, so after such a batch it looks again sooner.
const LARGE_BATCH: usize = 128;
const SHORT_WAIT: Duration = Duration::from_millis(1);

/// Its sockets are read at even steps from `origin`, which should be when the server wakes anyway.
#[derive(Clone, Copy, Debug)]
pub struct BatchedUdp {
    pub origin: Instant,
    pub reads_a_second: u32,
}

impl BatchedUdp {
    fn next_read(&self, now: Instant) -> Instant {
        let reads = ((now - self.origin) * self.reads_a_second).as_secs();
        self.origin + Duration::from_secs(reads + 1) / self.reads_a_second
    }
}

impl Network for BatchedUdp {
    fn socket(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        let socket = bind_udp(address)?;
        let state = UdpSocketState::new((&socket).into())?;
        let reader =
            Reader { wait: Wait::watching(&socket)?, spell_began: Instant::now(), in_spell: 0 };
        Ok(Arc::new(BatchedSocket { socket, state, times: *self, reader: Mutex::new(reader) }))
    }
}

#[derive(Debug)]
struct BatchedSocket {
    socket: UdpSocket,
    state: UdpSocketState,
    times: BatchedUdp,
    reader: Mutex<Reader>,
}

#[derive(Debug)]
struct Reader {
    wait: Wait,
    spell_began: Instant,
    in_spell: usize,
}

#[derive(Debug)]
enum Wait {
    /// Another handle to the socket, which the runtime watches.
    ForPacket(tokio::net::UdpSocket),
    /// And how many packets have been read since it last waited.
    ForTime(Pin<Box<Sleep>>, usize),
}

impl Wait {
    fn watching(socket: &UdpSocket) -> io::Result<Wait> {
        tokio::net::UdpSocket::from_std(socket.try_clone()?).map(Wait::ForPacket)
    }
}

impl BatchedSocket {
    fn choose_wait(&self, reader: &mut Reader, now: Instant) {
        let elapsed = now - reader.spell_began;
        if elapsed < SPELL {
            return;
        }
        let packets = reader.in_spell as f64 * SPELL.div_duration_f64(elapsed);
        (reader.spell_began, reader.in_spell) = (now, 0);
        match reader.wait {
            Wait::ForPacket(_) if packets >= BUSY_PACKETS as f64 => {
                reader.wait = Wait::ForTime(Box::pin(sleep_until(now)), 0);
            }
            // With no file descriptor to spare, it goes on by the clock.
            Wait::ForTime(..) if packets < BUSY_PACKETS as f64 / 2.0 => {
                if let Ok(wait) = Wait::watching(&self.socket) {
                    reader.wait = wait;
                }
            }
            _ => {}
        }
    }
}

impl AsyncUdpSocket for BatchedSocket {
    /// One that finds the kernel's queue full is lost, as it would be in a router's.
    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        match self.state.send((&self.socket).into(), transmit) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(()),
            sent => sent,
        }
    }

    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let reader = &mut *self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            let now = Instant::now();
            self.choose_wait(reader, now);
            let received = match &mut reader.wait {
                Wait::ForPacket(watched) => {
                    ready!(watched.poll_recv_ready(context))?;
                    let read = || self.state.recv((&*watched).into(), buffers, meta);
                    watched.try_io(Interest::READABLE, read)
                }
                Wait::ForTime(alarm, in_batch) => {
                    ready!(alarm.as_mut().poll(context));
                    let received = self.state.recv((&self.socket).into(), buffers, meta);
                    let count = *received.as_ref().unwrap_or(&0);
                    *in_batch += count;
                    if count < buffers.len() {
                        let is_large = std::mem::take(in_batch) >= LARGE_BATCH;
                        let next =
                            if is_large { now + SHORT_WAIT } else { self.times.next_read(now) };
                        alarm.as_mut().reset(next);
                    }
                    received
                }
            };
            // As in quinn's own socket, an error is of one packet and ends nothing.
            if let Ok(count) = received {
                reader.in_spell += count;
                return Poll::Ready(Ok(count));
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    fn max_transmit_segments(&self) -> usize {
        self.state.max_gso_segments()
    }

    fn max_receive_segments(&self) -> usize {
        self.state.gro_segments()
    }

    fn may_fragment(&self) -> bool {
        self.state.may_fragment()
    }
}

#[derive(Debug)]
struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::future::poll_fn;

    /// Sends so many packets, and returns how long it took until all had been read.
    async fn exchange(socket: &dyn AsyncUdpSocket, packets: usize) -> Duration {
        let (sender, began) = (UdpSocket::bind("127.0.0.1:0").unwrap(), Instant::now());
        (0..packets).for_each(|_| _ = sender.send_to(b"hi", socket.local_addr().unwrap()).unwrap());
        let (mut space, mut meta, mut read) = ([[0; 1500]; 8], [RecvMeta::default(); 8], 0);
        while read < packets {
            let mut buffers = space.each_mut().map(|buffer| IoSliceMut::new(buffer));
            read += poll_fn(|context| socket.poll_recv(context, &mut buffers, &mut meta))
                .await
                .unwrap();
        }
        began.elapsed()
    }

    /// The clock moves only when the test says so, or when the socket waits for it.
    #[tokio::test(start_paused = true)]
    async fn it_waits_for_its_times_only_while_it_is_busy() {
        let network = BatchedUdp { origin: Instant::now(), reads_a_second: 10 };
        let socket = &*network.socket("127.0.0.1:0".parse().unwrap()).unwrap();
        for _ in 0..BUSY_PACKETS {
            assert_eq!(exchange(socket, 1).await, Duration::ZERO);
        }
        tokio::time::advance(SPELL).await;
        exchange(socket, 1).await;
        assert_eq!(exchange(socket, 50).await, Duration::from_millis(100));
        exchange(socket, LARGE_BATCH + 1).await;
        assert_eq!(exchange(socket, 1).await, SHORT_WAIT);

        tokio::time::advance(4 * SPELL).await;
        exchange(socket, 1).await;
        assert_eq!(exchange(socket, 1).await, Duration::ZERO);
    }
}
