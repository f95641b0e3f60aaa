//! What the race and its peers share: the workloads, and how a peer is told to run one.

mod job;
pub mod workloads;

pub use job::Job;
