//! The effect editor in a real window: its saves, and the questions that guard unsaved edits.

use crate::cli::Folder;
use crate::desktop::Desktop;

/// One large green disc, in a file that is hard to keep as it is.
const FILE: &[u8] =
    b"\xef\xbb\xbf# d\xe9j\xe0\r\nversion = 1\n[[emitter]]\nburst = 1\nlife = 3e3\nsize = 200\n\
    opacity = 1\ncolor = '#0f0'\nrate = 0.0 # 90\xb0";

fn changed(file: &[u8], old: &str, new: &str) -> Vec<u8> {
    let at = file.windows(old.len()).position(|part| part == old.as_bytes()).unwrap();
    [&file[..at], new.as_bytes(), &file[at + old.len()..]].concat()
}

fn file(desktop: &Desktop) -> Vec<u8> {
    std::fs::read(desktop.folder.path("a.toml")).unwrap()
}

fn has_disc(desktop: &mut Desktop, test: fn([u8; 3]) -> bool) -> bool {
    desktop.share(315..325, 340..350, test) > 0.99
}

/// A dialog dims all that is behind it.
fn is_asking(desktop: &mut Desktop) -> bool {
    has_disc(desktop, |[red, green, blue]| red == 0 && (100..200).contains(&green.max(blue)))
}

fn has_banner(desktop: &mut Desktop) -> bool {
    desktop.share(0..660, 0..4, |color| color == [0xa0, 0x18, 0x30]) > 0.9
}

/// Opens the editor, and types 0.001 for the rate.
fn with_an_edit() -> Desktop {
    let folder = Folder::new();
    std::fs::write(folder.path("a.toml"), FILE).unwrap();
    let mut desktop = Desktop::open_in(folder, "a.toml", "--size 660x400", "1");
    desktop.until("the disc shows", |desktop| has_disc(desktop, |color| color == [0, 255, 0]));
    desktop.xdotool("key F3");
    desktop.until("the editor opens", |desktop| {
        desktop.share(560..600, 230..270, |[red, _, blue]| red == blue) > 0.9
    });
    desktop.until("it can be saved", |desktop| {
        desktop.xdotool("mousemove 461 251 sleep 0.3 click 1 sleep 0.5 type 0.001");
        desktop.xdotool("key Return sleep 0.5");
        desktop.share(340..375, 50..68, |[red, ..]| red > 130) > 0.01
    });
    desktop
}

#[test]
fn escape_asks_and_a_save_keeps_hand_edits_or_is_refused() {
    let mut desktop = with_an_edit();
    let broken = [FILE, b"\n[[emitter]]\ngravty = 1\n"].concat();
    std::fs::write(desktop.folder.path("a.toml"), &broken).unwrap();
    desktop.until("the error shows", has_banner);
    desktop.xdotool("key Escape");
    desktop.until("it asks", is_asking);
    desktop.xdotool("key s sleep 0.5 key Escape");
    desktop.until("it goes back", |desktop| !is_asking(desktop));
    assert_eq!(file(&desktop), broken);

    let conflicting = changed(FILE, "0.0 ", "0.002 ");
    std::fs::write(desktop.folder.path("a.toml"), &conflicting).unwrap();
    desktop.xdotool("mousemove 357 59 sleep 0.3 click 1 sleep 1");
    assert!(has_banner(&mut desktop) && file(&desktop) == conflicting);

    let mended = changed(&changed(&broken, "gravty", "gravity"), "#0f0", "#00f");
    std::fs::write(desktop.folder.path("a.toml"), &mended).unwrap();
    desktop.until("the disc turns blue", |desktop| has_disc(desktop, |color| color == [0, 0, 255]));
    desktop.xdotool("key Escape");
    desktop.until("it asks again", is_asking);
    desktop.xdotool("key s");
    desktop.until("it exits", |desktop| !desktop.is_running());
    assert_eq!(file(&desktop), changed(&mended, "0.0 ", "0.001 "));
}

#[test]
fn closing_asks_even_while_paused_with_the_overlay_shut() {
    let mut desktop = with_an_edit();
    desktop.xdotool("key F3 key F5 sleep 0.5");
    desktop.close();
    desktop.until("it asks", is_asking);
    desktop.xdotool("key d");
    desktop.until("it exits", |desktop| !desktop.is_running());
    assert_eq!(file(&desktop), FILE);
}

#[test]
fn once_saved_it_closes_without_asking() {
    let mut desktop = with_an_edit();
    desktop.xdotool("mousemove 357 59 sleep 0.3 click 1");
    desktop.until("it is saved", |desktop| file(desktop) == changed(FILE, "0.0 ", "0.001 "));
    desktop.close();
    desktop.until("it exits", |desktop| !desktop.is_running());
}

#[test]
fn a_file_that_was_deleted_is_saved_anew() {
    let mut desktop = with_an_edit();
    std::fs::remove_file(desktop.folder.path("a.toml")).unwrap();
    desktop.until("the error shows", has_banner);
    desktop.xdotool("key Escape");
    desktop.until("it asks", is_asking);
    desktop.xdotool("key s");
    desktop.until("it exits", |desktop| !desktop.is_running());
    assert_eq!(file(&desktop), changed(FILE, "0.0 ", "0.001 "));
}
