//! What the application has to say in answer to a request.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A sentence.
    News(String),
    /// A sentence, and clauses as after `warning:`.
    Warned(String, Vec<String>),
    /// A clause, as after `error:`.
    Error(String),
}
