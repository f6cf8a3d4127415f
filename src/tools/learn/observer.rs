//! How a long job tells its user how it is getting on.

/// Is told of a job's progress, from any thread.
pub trait Observer: Sync {
    /// A stage of `total` units of work starts.
    fn begin(&self, total: u64, unit: &'static str);

    /// So many more units are done.
    fn advance(&self, amount: u64);

    /// A result on the way.
    fn report(&self, line: &str);

    /// Something is wrong, and the job goes on.
    fn warn(&self, text: &str);
}
