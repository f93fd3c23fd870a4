//! Runs the binary in a temporary directory.

use serde_json::Value;
use tempfile::TempDir;

/// The temporary working directory of one test.
pub struct TestDirectory(pub TempDir);

pub struct Run {
    pub out: String,
    pub err: String,
}

impl TestDirectory {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    #[track_caller]
    pub fn run(&self, arguments: &str, exit_code: i32) -> Run {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_wayfront"));
        command.env_remove("CLICOLOR_FORCE").current_dir(&self.0).args(arguments.split(' '));
        let output = command.write_stdin("S.\n.G\n").assert().code(exit_code).get_output().clone();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { out, err }
    }

    #[track_caller]
    pub fn json(&self, arguments: &str, exit_code: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), exit_code).out).unwrap()
    }
}

pub fn extract_column(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}
