//! The game's log.

use tracing_subscriber::prelude::*;
use wingmate_cli::SecretsHidden;
use wingmate_server::our_logs;

pub fn log_to_stderr() {
    let stderr = || SecretsHidden(std::io::stderr());
    let format = tracing_subscriber::fmt::layer().with_writer(stderr).with_target(false);
    tracing_subscriber::registry().with(format).with(our_logs()).init();
}
