//! Does what the view asks of files, sockets and threads.

mod desync_report;
mod export_job;
mod file_writer;
mod hosting;
pub mod key_file;
mod last_server;
mod link;
mod nearby;
mod received_replays;
mod recorder;
mod relay;
pub mod reload;
pub mod replay_file;
mod replay_list;
pub mod router;
mod scores;
mod server_thread;
pub mod settings_file;
#[cfg(test)]
mod stored_samples;
mod token_file;

use anyhow::Result;
use export_job::ExportJob;
use file_writer::FileWriter;
use hosting::HostedServer;
use link::ServerLink;
use recorder::RecorderThread;
use router::Router;
use settings_file::SettingsFile;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use wingmate_content::disk::Library;
use wingmate_content::{Pack, PackSource};
use wingmate_server::HostArgs;
use wingmate_view::platform::{HostRequest, Hosted, Request, WindowRequest};

/// Work that lasts for as long as the view holds its end of a channel.
pub trait Task {
    /// Passes on what has come from either side, without waiting. False once it has ended.
    fn poll(&mut self) -> bool;
}

/// Dropping it serves the last requests, and waits until the view has let go and all is written.
pub struct Services {
    requests: Receiver<Request>,
    /// The oldest first.
    tasks: Vec<Box<dyn Task>>,
    pub library: Library,
    pub writer: FileWriter,
    /// How to host, if the command line has a say in that.
    host_args: Option<HostArgs>,
    router: Rc<Router>,
    /// Whether games may be looked for, and shown, on the local network.
    pub uses_discovery: bool,
}

impl Services {
    pub fn new(
        requests: Receiver<Request>,
        library: Library,
        settings_file: SettingsFile,
        host_args: Option<HostArgs>,
    ) -> Services {
        Services {
            requests,
            tasks: Vec::new(),
            library,
            writer: FileWriter::start(settings_file),
            host_args,
            router: Rc::default(),
            uses_discovery: false,
        }
    }

    pub fn next_request(&self) -> Option<Request> {
        self.requests.try_recv().ok()
    }

    pub fn start(&mut self, task: impl Task + 'static) {
        self.tasks.push(Box::new(task));
    }

    /// The newest first, so that a host leaves their own server before it closes.
    pub fn poll(&mut self) {
        for index in (0..self.tasks.len()).rev() {
            if !self.tasks[index].poll() {
                self.tasks.remove(index);
            }
        }
    }

    pub fn host(&mut self, request: HostRequest) -> Result<Hosted> {
        let (args, router) = (self.host_args.as_ref(), self.router.clone());
        let (mut server, hosted) = HostedServer::start(request, args, &self.library, router)?;
        server.may_announce = self.uses_discovery;
        self.start(server);
        Ok(hosted)
    }

    /// Every answer is sent before it returns. `warn` is for the player. A request for the window is
    /// handed back.
    pub fn serve(
        &mut self,
        request: Request,
        mut warn: impl FnMut(String),
    ) -> Option<WindowRequest> {
        use Request::*;
        let (library, data) = (&self.library, &self.library.0);
        match request {
            Window(request) => return Some(request),
            SaveSettings(settings) => {
                self.writer.queue(move |file, warn| file.save(&settings, warn))
            }

            ReadKey(reply) => reply.send(key_file::load_or_create(data)),
            ReplaceKey(key, reply) => reply.send(key_file::replace(&key, data).map(drop)),

            ListGames(reply) => reply.send(library.names()),
            LoadGame(name, reply) => {
                reply.send(library.named(&name).and_then(|files| Ok(Pack::compile(files)?)))
            }
            FindPack(name, hash, reply) => reply.send(library.find(&name, hash)),
            CachePack(files) => {
                if let Err(error) = library.cache(&files) {
                    tracing::warn!("{error:#}; the pack will be fetched again next time");
                }
            }

            ListGamesWithScores(reply) => reply.send(data.games_with_scores()),
            ReadScores(game, level, reply) => reply.send(scores::read(&game, level, data, warn)),
            SubmitScore(score, reply) => reply.send(scores::submit(*score, data, warn)),
            ReadAttacks(game, reply) => {
                self.writer.wait();
                reply.send(scores::read_attacks(&game, data, warn))
            }
            AddAttacks(game, new) => {
                let data = data.clone();
                self.writer.queue(move |_, warn| scores::add_attacks(&game, &new, &data, warn))
            }

            Connect(request, channel) => {
                ServerLink::open(request, channel, data, warn)
                    .into_iter()
                    .for_each(|it| self.start(it));
            }
            Host(request, reply) => reply.send(self.host(*request)),
            FindNearbyGames(ip, channel) if self.uses_discovery => {
                match nearby::Search::start(ip, channel) {
                    Ok(search) => self.start(search),
                    Err(error) => {
                        warn(format!("games on this network can't be looked for: {error:#}"))
                    }
                }
            }
            RecallServer(reply) => reply.send(last_server::recall(data)),
            RememberServer(invite) => {
                if let Err(error) = last_server::remember(&invite, data) {
                    warn(format!("this server won't be remembered: {error:#}"));
                }
            }
            ReportDesync(desync, game) => {
                let data = data.clone();
                self.writer.queue(move |_, _| desync_report::save(&desync, &game, &data))
            }

            Record(channel) => self.start(RecorderThread::start(data.replays(), channel)),
            ListReplays(reply) => reply.send(replay_list::list(&data.replays())),
            DescribeReplays(channel) => replay_list::describe_on_a_thread(channel),
            OpenReplay(path, reply) => reply.send(replay_file::watch(&path, library)),
            OpenReceivedReplay(bytes, reply) => {
                reply.send(received_replays::keep_and_watch(&bytes, library))
            }
            Export(request, channel) => {
                ExportJob::start(&request, channel, data).into_iter().for_each(|it| self.start(it));
            }
            FindNearbyGames(..) | ChooseReplayFile | DownloadReplay(_) => {}
        }
        None
    }
}

impl Drop for Services {
    fn drop(&mut self) {
        while let Some(request) = self.next_request() {
            self.serve(request, |why| tracing::warn!("{why}"));
        }
        while self.tasks.pop().is_some() {}
        self.writer.wait();
        self.writer.warnings().for_each(|why| tracing::warn!("{why}"));
    }
}
