//! Builds and runs the hand-written engines. They are a separate program because only they get
//! `target-cpu=native`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::timing::Run;

pub struct Baselines(PathBuf);

impl Baselines {
    pub fn build() -> Self {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("baselines");
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["build", "--release", "--quiet", "--locked", "--target-dir"])
            .arg(&target)
            .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("baselines"))
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .env("RUSTFLAGS", "-C target-cpu=native");
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("bmi2") {
            cargo.args(["--features", "pext"]);
        }
        assert!(cargo.status().expect("cargo runs").success(), "the baselines do not build");
        Self(target.join("release/baselines"))
    }

    /// The program times itself, so starting it is not counted.
    pub fn run(&self, arguments: &[&str]) -> Run {
        let output = Command::new(&self.0).args(arguments).output().expect("the baselines run");
        let text = String::from_utf8_lossy(&output.stdout);
        let (work, seconds) = text.trim().split_once(' ').expect("a count and a time");
        Run { work: work.parse().expect("a count"), seconds: seconds.parse().expect("a time") }
    }
}
