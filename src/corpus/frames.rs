//! Cuts one file into frames: the sequential part of reading, which leaves all that it can to [`Frame::parse`].

use std::sync::Arc;

use super::batch::{Batch, Column, Request};
use super::file::{Body, CorpusFile};
use super::input::{Input, Meter};
use super::rows::Plan;
use super::text_jobs::text_jobs;
use crate::diagnostic::Diagnostic;

pub(super) type Job = Box<dyn FnOnce() -> Result<Batch, Diagnostic> + Send>;
pub(super) type Jobs = Box<dyn Iterator<Item = Result<Job, Diagnostic>> + Send>;

/// A run of whole records, cut by the file's one sequential framer and ready for any thread to parse.
pub struct Frame {
    /// How many more of the file's stored bytes were consumed for this frame. They add up to `SourceFile::bytes`.
    pub stored_bytes: u64,
    job: Job,
    is_count_table: bool,
}

impl Frame {
    pub fn parse(self) -> Result<Batch, Diagnostic> {
        let mut batch = (self.job)()?;
        // An empty file, or a footer, has no column of counts to give.
        if self.is_count_table {
            batch.counts.get_or_insert_with(|| Column::constant(""));
        }
        Ok(batch)
    }
}

/// The frames of one file, in order. It is `Send`, and ends after its first error.
pub struct Frames<'a> {
    file: &'a Arc<CorpusFile>,
    request: &'a Request,
    is_count_table: bool,
    meter: Meter,
    /// `None` until the first frame is asked for, so that waiting files hold nothing open.
    jobs: Option<Jobs>,
    reported_bytes: u64,
    failure: Option<Diagnostic>,
}

impl<'a> Frames<'a> {
    pub(super) fn new(file: &'a Arc<CorpusFile>, request: &'a Request, is_count_table: bool) -> Self {
        Self { file, request, is_count_table, meter: Meter::default(), jobs: None, reported_bytes: 0, failure: None }
    }

    /// The BLAKE3 digest of the file as stored (of a zip member's content), once every frame is taken.
    pub fn digest(mut self) -> Result<blake3::Hash, Diagnostic> {
        self.by_ref().for_each(drop);
        self.failure.map_or(Ok(self.meter.digest()), Err)
    }

    /// The same digest, without cutting any frame.
    pub fn digest_unread(self) -> Result<blake3::Hash, Diagnostic> {
        self.file.input.digest()
    }

    /// All that decides the frames, besides the file's content and its corpus's own settings.
    pub fn description(&self) -> String {
        let Input { file, route, format, encoding, .. } = &*self.file.input;
        format!(
            "{:?}",
            (&file.published, file.bytes, route, format, encoding.name(), self.request, self.is_count_table)
        )
    }

    fn next_frame(&mut self) -> Result<Option<Frame>, Diagnostic> {
        let jobs = match &mut self.jobs {
            Some(jobs) => jobs,
            None => self.jobs.insert(jobs(self.file, self.request, &self.meter)?),
        };
        let input = &self.file.input;
        let all_bytes = input.file.bytes;
        let (job, bytes) = match jobs.next().transpose()? {
            Some(job) => {
                let scaled =
                    u128::from(self.meter.bytes()) * u128::from(all_bytes) / u128::from(input.metered_bytes().max(1));
                (job, scaled.min(all_bytes.into()) as u64)
            }
            // What follows the last row, such as a footer, still counts towards the file's size.
            None if self.reported_bytes < all_bytes => {
                let fields = vec![Column::constant(""); self.request.fields.len()];

                (Box::new(|| Ok(Batch { fields, ..Batch::default() })) as Job, all_bytes)
            }
            None => return Ok(None),
        };
        let stored_bytes = bytes.saturating_sub(self.reported_bytes);
        self.reported_bytes += stored_bytes;
        Ok(Some(Frame { stored_bytes, job, is_count_table: self.is_count_table }))
    }
}

impl Iterator for Frames<'_> {
    type Item = Result<Frame, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failure.is_some() {
            return None;
        }
        self.next_frame().inspect_err(|problem| self.failure = Some(problem.clone())).transpose()
    }
}

fn jobs(file: &Arc<CorpusFile>, request: &Request, meter: &Meter) -> Result<Jobs, Diagnostic> {
    let all: Jobs = match &file.body {
        Body::Prose(prose) => match text_jobs(file, prose, request, meter)? {
            Some(jobs) => jobs,
            None => {
                meter.reset();
                return jobs(&Arc::new(file.inspected()?), request, meter);
            }
        },
        Body::Table(table, roles) => {
            let (plan, wanted) = Plan::new(file, table, roles, request, meter);
            let plan = Arc::new(plan);
            Box::new(table.chunks(wanted)?.map(move |chunk| {
                let (chunk, plan) = (chunk?, plan.clone());
                Ok(Box::new(move || plan.parse(chunk)) as Job)
            }))
        }
    };
    let Some(export) = file.export.map(|export| export.name) else { return Ok(all) };
    let labelled = move |job: Job| Box::new(move || Ok(Batch { export: Some(export), ..job()? })) as Job;
    Ok(Box::new(all.map(move |job| job.map(labelled))))
}
