//! The build commands of Java and Kotlin.

use std::path::Path;
use std::{fs, io};

use wayfront::message;

use super::Program;
use super::build_config::BuildConfig;
use crate::failure::{Failure, add_help};

/// The file in a Java build that contains the name of the class to run.
const MAIN_CLASS_FILE: &str = "main-class";
const JAR_FILE: &str = "main.jar";
/// A small initial heap keeps uncollected garbage from inflating the measured memory.
const INITIAL_HEAP_MEGABYTES: u64 = 64;
/// The constant pool entry of the name `main`: a tag, a length and the bytes.
const MAIN_CONSTANT: &[u8] = b"\x01\x00\x04main";

impl BuildConfig {
    pub fn build_java(&self) -> Result<Program, Failure> {
        let compiler = self.find_compiler(&["javac"], "-version")?;
        let options = ["-encoding", "UTF-8", "-nowarn", "-J-XX:TieredStopAtLevel=1"];
        let to_failure = |error: io::Error| self.make_io_failure(error);
        let directory = self.build_cached(&compiler, &options, MAIN_CLASS_FILE, |directory| {
            let command = with_utf8_locale(compiler.program.clone()).with_arguments(options);
            // The default class path is the working directory, whose files a judge does not have.
            let paths =
                [Path::new("-cp"), directory, Path::new("-d"), directory, &self.source_copy];
            self.run_compiler(command.with_arguments(paths))?;

            let mut classes = list_main_classes(directory, "").map_err(to_failure)?;
            classes.sort_by_key(|class| (class.rsplit('.').next() != Some("Main"), class.clone()));
            let class = classes.first().ok_or_else(|| self.make_no_main_failure())?;
            fs::write(directory.join(MAIN_CLASS_FILE), class).map_err(to_failure)
        })?;
        let class = fs::read_to_string(directory.join(MAIN_CLASS_FILE)).map_err(to_failure)?;
        let java = self.create_java_command().with_arguments([Path::new("-cp"), &directory]);
        Ok(java.with_arguments([class]))
    }

    pub fn build_kotlin(&self) -> Result<Program, Failure> {
        if self.source.count_token("main") == 0 {
            return Err(self.make_no_main_failure());
        }
        let compiler = self.find_compiler(&["kotlinc", "kotlinc.bat"], "-version")?;
        let options = ["-include-runtime", "-nowarn", "-J-Xmx1g"];
        let directory = self.build_cached(&compiler, &options, JAR_FILE, |directory| {
            let command = with_utf8_locale(compiler.program.clone()).with_arguments(options);
            self.run_compiler(command.with_arguments([
                &self.source_copy,
                Path::new("-d"),
                &directory.join(JAR_FILE),
            ]))
        })?;
        Ok(self
            .create_java_command()
            .with_arguments([Path::new("-jar"), &directory.join(JAR_FILE)]))
    }

    fn create_java_command(&self) -> Program {
        let max_heap = self.workspace.max_heap_megabytes();
        let initial_heap = max_heap.min(INITIAL_HEAP_MEGABYTES);
        with_utf8_locale(Program::new("java", &self.workspace))
            .with_arguments([format!("-Xms{initial_heap}m"), format!("-Xmx{max_heap}m")])
            .with_arguments(["-Xss256m", "-XX:+UseSerialGC", "-XX:-UsePerfData"])
            .with_arguments(["-DONLINE_JUDGE=1", "-DBOJ=1"])
    }

    fn make_no_main_failure(&self) -> Failure {
        self.make_failure(add_help(message!("build-no-main-class"), message!("build-help-main")))
    }
}

/// Java takes the encoding of file names from the locale, and a class name may be non-ASCII.
fn with_utf8_locale(program: Program) -> Program {
    program.with_env("LC_ALL", "C.UTF-8")
}

/// Returns the qualified names of the classes under `directory` whose constant pool has `main`.
fn list_main_classes(directory: &Path, package_prefix: &str) -> io::Result<Vec<String>> {
    let mut classes = Vec::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        let name =
            format!("{package_prefix}{}", path.file_stem().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            classes.extend(list_main_classes(&path, &format!("{name}."))?);
        } else if path.extension() == Some("class".as_ref())
            && fs::read(&path)?.windows(MAIN_CONSTANT.len()).any(|bytes| bytes == MAIN_CONSTANT)
        {
            classes.push(name);
        }
    }
    Ok(classes)
}
