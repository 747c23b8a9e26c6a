//! What all the programs share at the command line: parsing it, common flags, exit codes and
//! hang-ups, and keeping secrets out of whatever is printed.

mod command_line;
mod data_dir_arg;
mod exit;
mod nohup;
mod run_args;
mod secrets;

pub use command_line::{TakesInvite, match_arguments, parse_arguments, parse_command_line};
pub use data_dir_arg::DataDirArg;
pub use exit::{exit_code, remark};
pub use nohup::should_stop_on_hang_up;
pub use run_args::RunArgs;
pub use secrets::SecretsHidden;
