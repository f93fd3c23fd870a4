//! The build commands of each language, except those of the JVM.

use std::path::Path;

use wayfront::message;
use wayfront_report::Language;

use super::Program;
use super::build_config::{BuildConfig, Role};
use super::language::SourceLanguage;
use super::tool::{COMPILE_ERROR_ID, Tool};
use crate::failure::Failure;
use crate::platform::process::PYTHON_COMMANDS;

const EXECUTABLE: &str = if cfg!(windows) { "main.exe" } else { "main" };

/// Checks the syntax and prints the interpreter's path, as a version manager's shim starts slowly.
const PYTHON_SYNTAX_CHECK: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.buffer.write(sys.executable.encode())";

impl BuildConfig {
    pub fn build(&self) -> Result<Program, Failure> {
        match self.source.language {
            // For a problem's tool, compile time matters more than run time.
            SourceLanguage::C(_) | SourceLanguage::Cpp(_) if self.role == Role::Tool => {
                self.build_c_family(&["-O1", "-fwhole-program"])
            }
            SourceLanguage::C(_) | SourceLanguage::Cpp(_) => self.build_c_family(&["-O2"]),
            SourceLanguage::CSharp => {
                Err(self.make_missing_tool_failure(message!("build-needs-csharp")))
            }
            SourceLanguage::Go => self.build_go(),
            SourceLanguage::Java => self.build_java(),
            SourceLanguage::JavaScript => self.build_javascript(),
            SourceLanguage::Kotlin => self.build_kotlin(),
            SourceLanguage::PyPy => self.build_python(&[&["pypy3"], PYTHON_COMMANDS].concat()),
            SourceLanguage::Python => self.build_python(PYTHON_COMMANDS),
            SourceLanguage::Rust => self.build_rust(),
        }
    }

    /// Fails if the source is neither C nor C++.
    pub fn build_c_family(&self, options: &[&str]) -> Result<Program, Failure> {
        let (compilers, standard, fallback_flags): (_, _, &[&str]) = match self.source.language {
            SourceLanguage::C(standard) => (["cc", "gcc", "clang"], standard, &[]),
            SourceLanguage::Cpp(standard) => {
                (["c++", "g++", "clang++"], standard, &["-std=gnu++20"])
            }
            _ => return Err(self.make_failure(message!("build-not-c-family"))),
        };
        let compiler = self.find_compiler(&compilers, "--version")?;
        let standard_flag = format!("-std={standard}");
        let judge_flags = [standard_flag.as_str(), "-DBOJ"];
        let key_options = [options, &judge_flags].concat();
        let directory = self.build_cached(&compiler, &key_options, EXECUTABLE, |directory| {
            let compile_with = |flags: &[&str]| {
                let include_flags =
                    self.include_directories.iter().flat_map(|path| [Path::new("-I"), path]);
                let quote_flags = self
                    .header_directory()
                    .into_iter()
                    .flat_map(|path| [Path::new("-iquote"), path]);
                let command = (compiler.program.clone())
                    .with_arguments([
                        &self.source_copy,
                        Path::new("-o"),
                        &directory.join(EXECUTABLE),
                    ])
                    .with_arguments(include_flags)
                    .with_arguments(quote_flags)
                    .with_arguments([options, flags, &["-w", "-DONLINE_JUDGE", "-lm"]].concat());
                self.run_compiler(command)
            };
            let may_need_symbols = options.contains(&"-g") || !self.user_flags.is_empty();
            let link_flags =
                if may_need_symbols { &[] } else { self.detect_static_link_flags(&compiler) };
            let preferred_flags = [&judge_flags, link_flags].concat();
            // The compiler may predate the standard, or the program may use the identifier `BOJ`.
            // If both attempts fail, the first error is reported unless it is about the standard.
            compile_with(&preferred_flags).or_else(|first_failure| {
                match (compile_with(fallback_flags), &first_failure) {
                    (Err(_), Failure::Error(message))
                        if !Language::English.format(message).contains(&standard_flag) =>
                    {
                        Err(first_failure)
                    }
                    (fallback_result, _) => fallback_result,
                }
            })
        })?;
        Ok(Program::new(directory.join(EXECUTABLE), &self.workspace))
    }

    /// Loading the shared C++ library takes 40% of a short run, and shrinking does thousands of runs.
    fn detect_static_link_flags(&self, compiler: &Tool) -> &'static [&'static str] {
        let query = compiler.program.clone().with_arguments(["-print-file-name=libstdc++.a"]);
        let is_absolute = |path: String| Path::new(path.trim()).is_absolute();
        if cfg!(target_os = "linux")
            && self.run_tool(query, COMPILE_ERROR_ID).is_ok_and(is_absolute)
        {
            &["-static-libstdc++", "-static-libgcc", "-s", "-Wl,--gc-sections"]
        } else {
            &[]
        }
    }

    fn build_rust(&self) -> Result<Program, Failure> {
        let compiler = self.find_compiler(&["rustc"], "--version")?;
        // rustc rejects a repeated option, so the user's flags replace these.
        let mut options = vec!["-O", "-Awarnings", "--edition=2021", "--crate-name=main"];
        options.retain(|option| {
            let name = option.split('=').next();
            self.user_flags.iter().all(|flag| flag.split('=').next() != name)
        });
        let directory = self.build_cached(&compiler, &options, EXECUTABLE, |directory| {
            let paths = [&self.source_copy, Path::new("-o"), &directory.join(EXECUTABLE)];
            self.run_compiler(
                compiler.program.clone().with_arguments(paths).with_arguments(&options),
            )
        })?;
        Ok(Program::new(directory.join(EXECUTABLE), &self.workspace))
    }

    fn build_go(&self) -> Result<Program, Failure> {
        let compiler = self.find_compiler(&["go"], "version")?;
        let directory = self.build_cached(&compiler, &[], EXECUTABLE, |directory| {
            // Go accepts flags only before the source file.
            let command = (compiler.program.clone())
                .with_env("GO111MODULE", "off")
                .with_arguments(["build", "-o"])
                .with_arguments([directory.join(EXECUTABLE)])
                .with_arguments(&self.user_flags)
                .with_arguments([&self.source_copy]);
            self.run_tool(command, COMPILE_ERROR_ID).map(drop)
        })?;
        Ok(Program::new(directory.join(EXECUTABLE), &self.workspace))
    }

    fn build_python(&self, interpreter_names: &[&str]) -> Result<Program, Failure> {
        let tool = self.find_interpreter(interpreter_names, &["-I", "-c", PYTHON_SYNTAX_CHECK])?;
        let python = Program::new(tool.probe_output, &self.workspace).with_arguments(["-B"]);
        self.attach_script(python, &["-c", ""])
    }

    fn build_javascript(&self) -> Result<Program, Failure> {
        let tool = self.find_interpreter(&["node", "nodejs"], &["--check"])?;
        let heap_flag = format!("--max-old-space-size={}", self.workspace.max_heap_megabytes());
        let node = tool.program.with_arguments(["--stack-size=65536", heap_flag.as_str()]);
        self.attach_script(node, &["-e", "0"])
    }

    /// Returns the command that runs the source with `interpreter`. The user's flags are first
    /// tested with `no_op_arguments`, so that an invalid flag is not reported as a crash.
    fn attach_script(
        &self,
        interpreter: Program,
        no_op_arguments: &[&str],
    ) -> Result<Program, Failure> {
        let interpreter = interpreter.with_arguments(&self.user_flags);
        if !self.user_flags.is_empty() {
            self.run_tool(
                interpreter.clone().with_arguments(no_op_arguments),
                "build-rejected-flags",
            )?;
        }
        let script = Some(self.source.clone());
        Ok(Program { script, ..interpreter.with_arguments([self.source.file_name()]) })
    }
}
