//! Leaves out the records whose Cargo feature is off.

macro_rules! gated {
    ([$($condition:meta)?] $callback:ident $($record:tt)*) => {
        $(#[$condition])?
        $callback! { $($record)* }
    };
}
