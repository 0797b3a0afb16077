//! Hands questions to the workers. Each kind of work has workers of its own, so that a move never
//! waits for a search.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc::Sender};
use std::time::Duration;

use ransack::Cancel;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

use super::{request::Request, viewer::Answer};

/// How long a search waits for a worker. It holds one of the six connections that a browser shares
/// among its tabs, so it cannot wait until another search ends.
const SEARCH_WAIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Move,
    Watch,
    Measure,
    Search,
}

impl Work {
    pub const ALL: [Work; 4] = [Work::Move, Work::Watch, Work::Measure, Work::Search];

    pub fn workers(self) -> usize {
        match self {
            Work::Move | Work::Search => 4,
            Work::Watch | Work::Measure => 2,
        }
    }

    /// One worker's part of the memory `limit`: a fifth for each search, and a fifth for the rest.
    pub fn memory(self, limit: u64) -> u64 {
        if self == Work::Search { limit / 5 } else { limit / 20 }
    }
}

/// A question for a worker, which replies with JSON or with a message for the user.
pub struct Job {
    pub request: Request,
    pub cancel: Cancel,
    pub reply: oneshot::Sender<Answer<String>>,
    _worker: OwnedSemaphorePermit,
}

pub struct Queue {
    jobs: Sender<Job>,
    /// The idle workers for each kind of [`Work`].
    idle: [Arc<Semaphore>; 4],
    /// The searches under way that the page has given an id, by which it can stop them.
    searches: Mutex<HashMap<String, Cancel>>,
    /// How long an answer may take.
    patience: Duration,
}

/// hyper drops a request's future when its client leaves, which stops the work too.
struct Wanted<'a> {
    queue: &'a Queue,
    id: Option<String>,
    cancel: Cancel,
}

impl Drop for Wanted<'_> {
    fn drop(&mut self) {
        self.cancel.cancel();
        if let Some(id) = &self.id {
            self.queue.searches().remove(id);
        }
    }
}

impl Queue {
    pub fn new(jobs: Sender<Job>, patience: Duration) -> Self {
        let idle = Work::ALL.map(|work| Arc::new(Semaphore::new(work.workers())));
        Queue { jobs, idle, searches: Mutex::default(), patience }
    }

    fn searches(&self) -> MutexGuard<'_, HashMap<String, Cancel>> {
        self.searches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A worker's answer, or why none came.
    pub async fn ask(&self, request: Request) -> Result<Answer<String>, &'static str> {
        let mut wanted = Wanted { queue: self, id: None, cancel: Cancel::new() };
        match &request {
            Request::Stop { id } => {
                self.searches().get(id).inspect(|search| search.cancel());
                return Ok(Ok("{}".into()));
            }
            Request::Solve { id: Some(id), .. } => {
                self.searches().insert(id.clone(), wanted.cancel.clone());
                wanted.id = Some(id.clone());
            }
            _ => {}
        }

        let (wait, busy) = match request.work() {
            Work::Search => (SEARCH_WAIT, "Four searches are running already. Stop one first."),
            _ => (self.patience, "The program is still busy with earlier questions."),
        };
        let idle = Arc::clone(&self.idle[request.work() as usize]);
        let Ok(Ok(_worker)) = timeout(wait, idle.acquire_owned()).await else { return Err(busy) };
        let (reply, replied) = oneshot::channel();
        // A job that cannot be sent drops its `reply`, which ends the wait below.
        let _ = self.jobs.send(Job { request, cancel: wanted.cancel.clone(), reply, _worker });
        match timeout(self.patience, replied).await {
            Ok(Ok(answer)) => Ok(answer),
            _ => Err("No answer came in time. A method of the puzzle may never return."),
        }
    }
}
