//! Animations, decoded again and compared with still pictures of the same moments.

use std::fs::File;
use std::io::BufReader;

use snowdrift::image::codecs::gif::GifDecoder;
use snowdrift::image::codecs::png::PngDecoder;
use snowdrift::image::{AnimationDecoder, Frame};

use crate::cli::Folder;
use crate::rig::difference;

fn record(folder: &Folder, arguments: &str, name: &str) -> Vec<Frame> {
    folder.run(&format!("render {arguments} -o {name}"));
    let file = BufReader::new(File::open(folder.path(name)).unwrap());
    let frames = if name.ends_with("GIF") {
        GifDecoder::new(file).unwrap().into_frames()
    } else {
        PngDecoder::new(file).unwrap().apng().unwrap().into_frames()
    };
    frames.collect_frames().unwrap()
}

fn milliseconds(frames: &[Frame]) -> u128 {
    frames
        .iter()
        .map(|frame| std::time::Duration::from(frame.delay()))
        .sum::<std::time::Duration>()
        .as_micros()
        .div_ceil(1000)
}

#[test]
fn an_apng_is_exact_and_a_gif_close_and_both_keep_time() {
    let folder = Folder::new();
    let apng = record(&folder, "room --ticks 5 --frames 6", "a.apng");
    let gif = record(&folder, "room --ticks 5 --frames 6", "a.GIF");
    assert_eq!([(apng.len(), milliseconds(&apng)), (gif.len(), milliseconds(&gif))], [(6, 200); 2]);
    for frame in [0, 1, 5] {
        let (still, _) = folder.render(&format!("room --ticks {}", 5 + 2 * frame));
        assert!(*apng[frame].buffer() == still, "frame {frame}");
        assert!(difference(gif[frame].buffer(), &still).1 < 1.5, "frame {frame}");
    }
}

#[test]
fn flakes_on_a_clear_background_leave_no_trails() {
    let folder = Folder::new();
    let scene = "snow --size 90x70 --flakes 30 --background transparent";
    let (still, _) = folder.render(&format!("{scene} --ticks 18"));
    let apng = record(&folder, &format!("{scene} --frames 4 --fps 10"), "a.apng");
    assert!(*apng[3].buffer() == still);
    let gif = record(&folder, &format!("{scene} --frames 4 --fps 10"), "a.GIF");
    assert!(
        gif[3]
            .buffer()
            .pixels()
            .zip(still.pixels())
            .all(|(found, wanted)| (found[3] > 0) == (wanted[3] >= 128))
    );
}
