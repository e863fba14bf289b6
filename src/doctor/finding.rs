//! What one check found.

#[derive(Debug, PartialEq)]
pub enum Finding {
    Fine(String),
    /// Sales work, but probably not as the operator wants.
    Warning(String),
    Fault(String),
}

impl Finding {
    pub fn fine(text: impl ToString) -> Finding {
        Finding::Fine(text.to_string())
    }

    pub fn warning(text: impl ToString) -> Finding {
        Finding::Warning(text.to_string())
    }

    pub fn fault(text: impl ToString) -> Finding {
        Finding::Fault(text.to_string())
    }

    pub fn is_fault(&self) -> bool {
        matches!(self, Finding::Fault(_))
    }

    pub fn line(&self, subject: &str) -> String {
        let (verdict, text) = match self {
            Finding::Fine(text) => ("ok", text),
            Finding::Warning(text) => ("warn", text),
            Finding::Fault(text) => ("FAULT", text),
        };
        // Servers' messages can have line breaks.
        format!("{verdict:<5}  {subject:<10}  {}", text.replace(char::is_control, " "))
    }
}
