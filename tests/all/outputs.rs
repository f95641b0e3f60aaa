//! The command's results reach their place whole, or not at all, however a run ends.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::cli::{Folder, assert_fails};

const BENCH: &str = "bench room --size 64x64 --frames 2 --warmup 0";

/// Runs `script` in `folder`, with `$0` for the command.
fn shell(folder: &Folder, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(crate::cli::program()).current_dir(folder.path(""));
    shell.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    shell
}

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path(name)).unwrap()
}

fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
    );
}

#[test]
fn descriptors_and_links_are_written_through() {
    let folder = Folder::new();
    for redirection in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "/proc/self/fd/1 >>"] {
        std::fs::write(folder.path("log"), "earlier\n").unwrap();
        assert!(
            shell(&folder, &format!("\"$0\" {BENCH} --json {redirection} log"))
                .output()
                .unwrap()
                .status
                .success()
        );
        let result: Value =
            serde_json::from_str(read(&folder, "log").strip_prefix("earlier\n").unwrap()).unwrap();
        assert_eq!(result["frames"], 2, "{redirection}");
    }

    std::fs::create_dir(folder.path("links")).unwrap();
    for (link, target) in [("a.png", "links/b.png"), ("links/b.png", "../real.png"), ("loop.png", "loop.png")]
    {
        symlink(target, folder.path(link)).unwrap();
    }
    folder.run("render room -o a.png");
    assert!(folder.path("a.png").is_symlink() && folder.path("links/b.png").is_symlink());
    assert_eq!(snowdrift::image::open(folder.path("real.png")).unwrap().width(), 416);
    std::fs::hard_link(folder.path("real.png"), folder.path("twin.png")).unwrap();
    folder.run("render room --size 100x80 -o twin.png");
    assert_eq!(snowdrift::image::open(folder.path("real.png")).unwrap().width(), 100);
    assert_fails(folder.command("render room -o loop.png").output().unwrap(), 1, "in a circle");
    assert_fails(folder.command(&format!("{BENCH} --json /dev/fd/99")).output().unwrap(), 1, "cannot write");
    assert_fails(folder.command(&format!("{BENCH} --json new/")).output().unwrap(), 1, "it is a folder");
}

#[test]
fn a_write_that_fails_leaves_no_part_of_a_picture() {
    let folder = Folder::new();
    std::fs::write(folder.path("old.png"), "mine").unwrap();
    for line in ["room --size 416x320", "render room -o old.png", "render room --frames 3 -o new.gif"] {
        let script = format!("trap '' XFSZ; ulimit -f 8; MESA_SHADER_CACHE_DISABLE=true \"$0\" {line}");
        let output = shell(&folder, &script).output().unwrap();
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains("cannot write")
        );
        assert_eq!((folder.file_count(), &*read(&folder, "old.png")), (1, "mine"), "{line}");
    }
}

#[test]
fn a_recording_goes_to_disk_as_it_is_made_and_an_interrupted_one_leaves_nothing() {
    let folder = Folder::new();
    for (name, ending) in [("a.apng", "TERM"), ("a.gif", "KILL")] {
        let mut render = folder
            .command(&format!("render snow --size 300x300 --flakes 2k --frames 10k -o {name}"))
            .spawn()
            .unwrap();
        let descriptors = format!("/proc/{}/fd", render.id());
        let is_growing = |file: std::fs::DirEntry| {
            file.path().read_link().is_ok_and(|target| target.starts_with(folder.path("")))
                && file.path().metadata().is_ok_and(|found| found.len() > 50_000)
        };
        while !std::fs::read_dir(&descriptors).unwrap().flatten().any(is_growing) {
            assert!(render.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(20));
        }
        signal(&render, ending);
        assert!(render.wait().unwrap().signal().is_some() && folder.file_count() == 0);
    }
}

#[test]
fn termination_and_hangup_keep_the_trials_so_far_even_if_they_come_twice_and_nobody_reads() {
    let folder = Folder::new();
    for (start, names) in [("", ["TERM", "TERM"]), ("", ["HUP", "HUP"]), ("trap '' HUP;", ["HUP", "TERM"])] {
        let line = "stress snow --size 64x64 --frames 30 --fps 0.02 --json r.json";
        let mut stress = shell(&folder, &format!("{start} exec \"$0\" {line}"));
        let mut stress = stress.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut progress = BufReader::new(stress.stderr.take().unwrap()).lines();
        assert!(progress.any(|line| line.unwrap().ends_with("holds")));
        signal(&stress, names[0]);
        // Under `nohup`, a hangup ends nothing.
        assert!(
            start.is_empty()
                || progress
                    .by_ref()
                    .filter(|line| line.as_ref().unwrap().ends_with("holds"))
                    .nth(1)
                    .is_some()
        );
        drop((progress, stress.stdout.take()));
        signal(&stress, names[1]);
        assert_eq!(stress.wait().unwrap().code(), Some(1), "{names:?}");
        let result: Value = serde_json::from_str(&read(&folder, "r.json")).unwrap();
        assert!(result["partial"] == true && result["count"].as_u64() >= Some(1000));
        std::fs::remove_file(folder.path("r.json")).unwrap();
    }
}
