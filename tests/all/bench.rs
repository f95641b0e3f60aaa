//! `bench`, `stress` and `compare`. No test here asserts a speed.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use snowdrift::image::RgbaImage;

use crate::cli::{Folder, assert_fails};

const SMALL: &str = "--size 160x100 --warmup 1";

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path(name)).unwrap()
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn one_run_is_the_same_frames_as_text_json_csv_and_html() {
    let folder = Folder::new();
    let text = folder.run(&format!("bench sprites {SMALL} --sprites 900 --flakes 5k --frames 7 --seed 3 --json r.json --csv r.csv --report r.html"));
    let result = json_of(&read(&folder, "r.json"));
    for (key, value) in [
        ("version", json!(1)),
        ("scene", json!("sprites")),
        ("count", json!(900)),
        ("frames", json!(7)),
        ("partial", json!(false)),
    ] {
        assert_eq!(result[key], value);
    }
    assert_eq!(
        [&result["settings"]["width"], &result["settings"]["seed"], &result["draw_calls"]],
        [160, 3, 2]
    );
    assert!(folder.run("adapters").contains(result["adapter"]["name"].as_str().unwrap()));
    assert!(["backend", "driver", "device_type"].iter().all(|key| result["adapter"][key].is_string()));
    assert!(result["gpu_bytes"].as_u64().unwrap() > 80_000 && result["pass_ms"]["paint"].is_null());

    let mut table = csv::Reader::from_path(folder.path("r.csv")).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> =
        table.deserialize().map(Result::unwrap).collect();
    let columns = ["frame_ms", "cpu_ms", "gpu_ms"].map(|name| (name, &result[name]));
    for (name, summary) in columns.into_iter().chain([("compose_ms", &result["pass_ms"]["compose"])]) {
        let mut times = Vec::from_iter(rows.iter().filter_map(|row| row[name].parse::<f64>().ok()));
        times.sort_by(f64::total_cmp);
        // An adapter without timestamps has empty cells and nulls.
        assert_eq!(
            [summary["p50"].as_f64(), summary["max"].as_f64()],
            [times.get(3).copied(), times.get(6).copied()],
            "{name}"
        );
        assert!(times.iter().all(|&time| time > 0.0) && (times.len() == 7 || name != "frame_ms"));
    }

    let (page, median) =
        (read(&folder, "r.html"), format!("{:.3}", result["frame_ms"]["p50"].as_f64().unwrap()));
    assert!(
        [&text, &page].iter().all(|form| form.contains(&median) && form.contains("slowest 1% of frames"))
    );
    assert!(
        page.matches("<svg").count() == 2
            && !["src=", "<script", "<link", "url("].iter().any(|outside| page.contains(outside))
    );
}

#[test]
fn a_list_of_counts_and_the_suite_give_a_result_a_row() {
    let folder = Folder::new();
    let counts = |result: &Value| {
        Value::from_iter(result["results"].as_array().unwrap().iter().map(|run| run["count"].clone()))
    };
    let list =
        json_of(&folder.run(&format!(
            "bench snow {SMALL} --counts 1k,5000 --rounds 2 --frames 2 --json - --report r.html"
        )));
    assert_eq!(counts(&list), json!([1000, 5000, 1000, 5000]));
    assert!(read(&folder, "r.html").contains("Scaling"));

    let suite = folder.run("bench --suite --size 32x32 --frames 1 --warmup 0");
    assert!(
        ["snow, 1,000,000 flakes", "sprites, 1,000 sprites", "tiles, 16,384 cells", "crowd, 100,000 NPCs"]
            .iter()
            .all(|row| suite.contains(row))
    );
}

#[test]
fn a_results_count_is_what_ran() {
    let folder = Folder::new();
    let bench = |scene: &str| {
        json_of(&folder.run(&format!("bench {scene} --size 32x32 --warmup 0 --frames 1 --json -")))
    };
    let full = bench("effects --particles 5M --particle-size 0.1 --baseline");
    assert!(full["count"] == full["effect_particles"] && full["count"].as_u64() <= Some(1 << 22));
    assert_eq!(full["requested_count"], 5_000_000);
    assert_eq!(bench("snow --flakes 50 --hold plus@0..1")["count"], 500);
    let few = bench("effects --particles 5");
    assert!(few["count"] == 5 && few["requested_count"].is_null() && few["effect_particles"] == 5);
}

#[test]
fn an_effects_own_particles_are_counted_and_varied() {
    let folder = Folder::new();
    let effect = "version = 1\n[[emitter]]\nname = 'a'\nburst = 10\nlife = 9\noffset = 3\n\
        [[emitter]]\nburst = 30\nlife = 9\ncapacity = 30";
    std::fs::write(folder.path("a.toml"), effect).unwrap();
    let run = |line: &str| {
        let output = folder.command(&format!("{line} a.toml {SMALL} --frames 2 --json -")).output().unwrap();
        let warning = "warning: 'a.toml': line 6: `offset`: 3 is read as [3, 3]";
        assert_eq!(String::from_utf8_lossy(&output.stderr).matches(warning).count(), 1, "{line}");
        json_of(&String::from_utf8_lossy(&output.stdout))
    };
    let own = run("bench");
    assert!(own["count"] == 40 && own["counted"] == "particles");
    assert_eq!(run("bench --particles 2k")["count"], 2000);
    for (result, count) in run("bench --counts 0,4k")["results"].as_array().unwrap().iter().zip([0, 4000]) {
        assert!(
            result["count"] == count
                && result["effect_particles"] == count
                && result["settings"]["flakes"] == 0
        );
    }
    let most = run("stress --fps 0.02 --memory 0.002");
    assert!(most["count"] == 10_000 && most["counted"] == "particles" && most["limit"] == "memory");
    let brief = "version = 1\n[[emitter]]\nburst = 50\nlife = 0.02\nburst_every = 1";
    std::fs::write(folder.path("brief.toml"), brief).unwrap();
    assert_eq!(json_of(&folder.run(&format!("bench brief.toml {SMALL} --frames 100 --json -")))["count"], 50);
    assert!(folder.run(&format!("bench gallery {SMALL} --frames 1")).contains(" particles, 160x100"));
}

#[test]
fn a_files_name_stays_text() {
    let folder = Folder::new();
    let name = "=1+1,<b>&.png";
    RgbaImage::new(20, 20).save(folder.path(name)).unwrap();
    folder.run(&format!("bench {name} {SMALL} --frames 1 --counts 5,50 --csv r.csv --report r.html"));
    assert!(read(&folder, "r.csv").contains("\"'=1+1,<b>&.png\",5,"));
    assert!(
        read(&folder, "r.html").contains("=1+1,&lt;b&gt;&amp;.png")
            && !read(&folder, "r.html").contains("<b>")
    );
}

#[test]
fn outputs_are_checked_before_the_run() {
    let folder = Folder::new();
    let endless = "bench snow --frames 10M";
    for flag in ["--json", "--csv", "--report"] {
        assert_fails(
            folder.command(&format!("{endless} {flag} no/such/folder")).output().unwrap(),
            1,
            "cannot write 'no/such/folder'",
        );
    }
    for (flags, words) in [
        ("--json - --csv -", "same place"),
        ("--csv a --report a", "same place"),
        ("--counts 100,000", "none inside"),
        ("--counts 10,050", "none inside"),
        ("--flakes 10k,100k", "--counts"),
        ("--suite", "cannot be used with"),
    ] {
        assert_fails(folder.command(&format!("{endless} {flags}")).output().unwrap(), 2, words);
    }
    assert_fails(folder.command(&format!("{endless} --window")).output().unwrap(), 1, "no display");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_frames_so_far() {
    let folder = Folder::new();
    // The longer it is left, the surer it is to have begun.
    for seconds in [1, 4, 16] {
        let mut bench = folder
            .command("bench snow --size 64x64 --flakes 9 --warmup 0 --frames 10M --json r.json --csv r.csv");
        let bench = bench.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Command::new("sh")
            .args(["-c", &format!("sleep {seconds}; kill -INT {}", bench.id())])
            .status()
            .unwrap();
        let output = bench.wait_with_output().unwrap();
        if output.status.code() == Some(1) {
            let result = json_of(&read(&folder, "r.json"));
            assert!(result["partial"] == true && String::from_utf8_lossy(&output.stdout).contains("partial"));
            assert!(
                String::from_utf8_lossy(&output.stderr)
                    .contains(&format!("the {} frames so far were kept", result["frames"]))
            );
            return assert_eq!(result["frames"], read(&folder, "r.csv").lines().count() - 1);
        }
    }
    panic!("it never caught the signal");
}

#[test]
fn stress_stops_at_the_memory_limit_or_says_that_nothing_holds() {
    let folder = Folder::new();
    let line = format!("stress snow {SMALL} --frames 2");
    let result = json_of(&folder.run(&format!("{line} --fps 0.02 --memory 0.0004 --json - --report r.html")));
    assert_eq!(
        [&result["count"], &result["limit"], &result["partial"]],
        [&json!(50_000), &json!("memory"), &json!(false)]
    );
    assert!(result["results"].as_array().unwrap().len() == 4 && read(&folder, "r.html").contains("Scaling"));
    assert!(
        folder
            .run(&format!("{line} --fps 100000"))
            .contains("did not hold 100000 fps with any number of flakes")
    );
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_keeps_its_best_count() {
    let folder = Folder::new();
    let mut stress = folder.command(&format!("stress snow {SMALL} --frames 30 --fps 0.02 --json r.json"));
    let mut stress = stress.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(stress.stderr.take().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap().ends_with("holds")));
    Command::new("sh").args(["-c", &format!("kill -INT {}", stress.id())]).status().unwrap();
    assert_eq!(stress.wait().unwrap().code(), Some(1));
    let result = json_of(&read(&folder, "r.json"));
    assert!(result["partial"] == true && result["limit"].is_null() && result["count"].as_u64() >= Some(1000));
}

/// A run whose tenths lie within `spread` of its median.
fn saved(median: f64, spread: f64) -> Value {
    let parts = Value::from_iter((0..10).map(|part| median * (1.0 + spread * (f64::from(part) / 4.5 - 1.0))));
    json!({"version": 1, "scene": "snow", "count": 1000, "counted": "flakes", "adapter": {"name": "A"}, "settings": {"width": 8},
           "frame_ms": {"p50": median, "p95": 1.1 * median}, "part_p50_ms": parts})
}

#[test]
fn compare_fails_only_on_a_slowdown_beyond_noise_and_threshold() {
    let folder = Folder::new();
    let compare = |new: Value, flags: &str| {
        std::fs::write(folder.path("old.json"), saved(10.0, 0.01).to_string()).unwrap();
        std::fs::write(folder.path("new.json"), new.to_string()).unwrap();
        let output = folder.command(&format!("compare old.json new.json {flags}")).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    };
    for (new, flags, code, words) in [
        (saved(12.0, 0.01), "", 1, "flakes: slower: 10.000 ms to 12.000 ms, +20.0% (+19.0% to +21.0%)"),
        (saved(12.0, 0.01), "--threshold 25%", 0, "slower, but within the threshold"),
        (saved(12.0, 0.5), "", 0, "within noise"),
        (saved(10.0, 0.01), "--threshold 0", 0, "within noise"),
        (saved(8.0, 0.01), "", 0, "faster"),
    ] {
        let (found, text) = compare(new, flags);
        assert!(found == code && text.contains(words), "{found}: {text}");
    }

    let mut elsewhere = saved(10.0, 0.01);
    (elsewhere["adapter"]["name"], elsewhere["settings"]["width"], elsewhere["partial"]) =
        (json!("B"), json!(9), json!(true));
    let mut extra = saved(99.0, 0.01);
    extra["count"] = json!(2000);
    let (code, text) = compare(json!({"version": 1, "results": [extra, elsewhere]}), "");
    let notes = [
        "adapters differ in name: \"A\" and \"B\"",
        "settings differ in width: 8 and 9",
        "cut short",
        "only the new file has snow, 2,000",
    ];
    assert!(code == 0 && notes.iter().all(|note| text.contains(note)), "{text}");
}

#[test]
fn compare_reads_the_first_releases_results_however_they_were_saved() {
    let folder = Folder::new();
    let first = include_str!("../data/result-0.1.0.json");
    let utf16 = Vec::from_iter(format!("\u{feff}{first}").encode_utf16().flat_map(u16::to_le_bytes));
    std::fs::write(folder.path("a.json"), format!("\u{feff}{}", first.replace('\n', "\r\n"))).unwrap();
    std::fs::write(folder.path("B.JSON"), utf16).unwrap();
    assert!(folder.run("compare a.json B.JSON").contains("snow: within noise"));
    folder.run("bench snow --size 320x200 --flakes 10k --frames 3 --json now.json");
    assert!(folder.run("compare a.json now.json --threshold 10000").contains("snow, 10,000 flakes"));

    for (bytes, words) in [
        ("{", "EOF while parsing"),
        ("[]", "no version"),
        ("{\"version\": 2}", "format version 2"),
        ("{\"version\": 1}", "missing field"),
    ] {
        std::fs::write(folder.path("bad.json"), bytes).unwrap();
        assert_fails(folder.command("compare a.json bad.json").output().unwrap(), 1, words);
    }
    assert_fails(folder.command("compare gone.json a.json").output().unwrap(), 1, "cannot read 'gone.json'");
}
