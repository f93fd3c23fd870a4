//! Distinguishes the problem from the program among `check`'s arguments.

use std::path::Path;

use wayfront::message;

use wayfront_problems::Problem;

use super::directory::ProblemDirectory;
use super::options::Options;
use crate::commands::problems::find;
use crate::failure::Failure;
use crate::files;

pub enum Subject {
    Catalog(&'static Problem),
    /// With the file name prefix of saved inputs.
    Directory(String, ProblemDirectory),
}

impl Subject {
    /// The problem, and the program's file unless it is a command.
    pub fn new(options: &Options) -> Result<(Self, Option<&Path>), Failure> {
        let has_tools = options.tools.files().next().is_some();
        let (problem, file) = match (options.problem.as_deref(), options.file.as_deref()) {
            (Some(file), None) if options.command.is_empty() && has_tools && !file.is_dir() => {
                (None, Some(file))
            }
            (_, None) if options.command.is_empty() => {
                return Err(message!("check-error-no-program").into());
            }
            paths => paths,
        };
        let subject = match problem.map(|path| (path, find(&path.to_string_lossy()))) {
            Some((_, Ok(problem))) if has_tools => {
                return Err(message!("check-error-catalog-with-tools", name = problem.name).into());
            }
            Some((_, Ok(problem))) => Self::Catalog(problem),
            Some((path, Err(suggestion))) if !path.is_dir() => {
                let name = files::format_path(path);
                return Err(message!("check-error-unknown-problem", name, suggestion).into());
            }
            _ => {
                let directory =
                    problem.and_then(|path| path.canonicalize().ok()).unwrap_or_default();
                let name =
                    directory.file_name().map_or("input".into(), |name| name.to_string_lossy());
                // Text after a dot would be treated as the saved files' extension.
                Self::Directory(
                    name.replace('.', "-"),
                    ProblemDirectory::new(problem, &options.tools)?,
                )
            }
        };
        if options.page.explain.is_some() && subject.problem().is_none() {
            return Err(message!("check-error-explain-needs-catalog").into());
        }
        Ok((subject, file))
    }

    pub fn problem(&self) -> Option<&'static Problem> {
        match self {
            Self::Catalog(problem) => Some(problem),
            Self::Directory(..) => None,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Catalog(problem) => problem.name,
            Self::Directory(name, _) => name,
        }
    }
}
