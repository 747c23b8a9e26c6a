//! SIGTERM or SIGHUP asks the server to drain. A second SIGTERM, Ctrl+C, or the closing of its
//! console on Windows, stops it at once.

use std::io;
use tokio::sync::watch;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Serve,
    Drain,
    Stop,
}

pub struct Signals(watch::Receiver<Order>);

impl Signals {
    pub fn listen() -> io::Result<Signals> {
        let (orders, heard) = watch::channel(Order::Serve);
        #[cfg(unix)]
        let stop = {
            use tokio::signal::unix::{SignalKind, signal};
            let (mut interrupt, mut terminate) =
                (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
            let hang_up = wingmate_cli::should_stop_on_hang_up();
            let hang_up = hang_up.then(|| signal(SignalKind::hangup())).transpose()?;
            let orders = orders.clone();
            async move {
                let twice = async {
                    terminate.recv().await;
                    orders.send_replace(Order::Drain);
                    terminate.recv().await
                };
                // It never hurries a drain: a terminal and its shell each send one.
                let hung_up = async {
                    hang_up?.recv().await;
                    orders.send_replace(Order::Drain);
                    None::<()>
                };
                tokio::select! {
                    Some(()) = hung_up => {}
                    _ = interrupt.recv() => {}
                    _ = twice => {}
                }
            }
        };
        // Windows ends a program five seconds after its console closes, which is too soon to drain.
        #[cfg(windows)]
        let stop = {
            use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
            let mut signals = (ctrl_c()?, ctrl_break()?, ctrl_close()?, ctrl_shutdown()?);
            let orders = orders.clone();
            async move {
                tokio::select! {
                    _ = signals.0.recv() => {}
                    _ = signals.1.recv() => {}
                    _ = signals.2.recv() => {}
                    _ = signals.3.recv() => {}
                }
                orders.send_replace(Order::Stop);
                // A signal that has no listener ends the process at once.
                std::future::pending::<()>().await
            }
        };
        tokio::spawn(async move {
            stop.await;
            orders.send_replace(Order::Stop);
        });
        Ok(Signals(heard))
    }

    pub async fn asked_to_drain(&self) {
        self.asked_to(Order::Drain).await;
    }

    pub async fn asked_to_stop(&self) {
        self.asked_to(Order::Stop).await;
    }

    async fn asked_to(&self, wanted: Order) {
        if self.0.clone().wait_for(|&order| order == wanted).await.is_err() {
            std::future::pending().await
        }
    }
}
