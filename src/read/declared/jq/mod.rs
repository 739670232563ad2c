//! Runs jq programs, with jaq.

mod functions;
mod values;
mod worker;

use jaq_core::data::JustLut;
use jaq_core::load::{self, Arena, File, Loader};
use jaq_core::{Compiler, Ctx, Filter, Vars};
use jaq_json::Val;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::display::shortened;
pub use worker::{WORKER_ARGUMENT, Worker, serve};

/// A compiled program.
pub struct Program(Filter<JustLut<Val>>);

/// Why a program does not compile.
pub struct Mistake {
    /// In bytes from the program's start.
    pub offset: usize,
    pub message: String,
}

/// What a program made of one input.
#[derive(Default, Serialize, Deserialize)]
pub struct Outputs {
    pub values: Vec<Value>,
    /// What stopped it after those.
    pub error: Option<String>,
}

impl Program {
    pub fn compile(code: &str) -> Result<Self, Mistake> {
        let at = |found: &str, message| Mistake { offset: load::span(code, found).start, message };
        let expected = |what: &str, found: &str| at(found, format!("expected {what}"));
        let arena = Arena::default();
        let loader = Loader::new(functions::definitions());
        let modules = loader.load(&arena, File { code, path: () }).map_err(|errors| match &errors[0].1 {
            load::Error::Lex(errors) => expected(errors[0].0.as_str(), errors[0].1),
            load::Error::Parse(errors) => expected(errors[0].0.as_str(), errors[0].1),
            load::Error::Io(errors) => at(errors[0].0, "modules cannot be imported".into()),
        })?;
        #[expect(clippy::map_identity, reason = "it shortens the names' lifetime to that of the program")]
        let natives = functions::natives().map(|(name, arguments, function)| (name, arguments, function));
        let compiler = Compiler::default().with_funs(natives).with_global_vars(["$file"]);
        compiler.compile(modules).map(Self).map_err(|errors| {
            let (name, kind) = &errors[0].1[0];
            // jaq's own words stand for some operators, and lie outside the program.
            let is_written = code.as_bytes().as_ptr_range().contains(&name.as_ptr());
            at(if is_written { name } else { code }, format!("there is no {} `{name}`", kind.as_str()))
        })
    }

    /// Runs it on one input of the file with this name.
    pub fn run(&self, input: &Value, file: &str) -> Outputs {
        let context = Ctx::<JustLut<Val>>::new(&self.0.lut, Vars::new([Val::from(file.to_owned())]));
        let mut outputs = Outputs::default();
        for output in self.0.id.run((context, values::to_jq(input))) {
            match output.map_err(|stop| stop.get_err()) {
                Ok(value) => outputs.values.push(values::from_jq(&value)),
                Err(stop) => {
                    // `halt` stops it too, and is no error.
                    outputs.error = stop.ok().map(|error| shortened(&error.to_string(), 160).into());
                    break;
                }
            }
        }
        outputs
    }
}
