//! A program in a real window, on an X server of its own, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use crate::cli::Folder;

pub const SCREEN: (usize, usize) = (1000, 700);

pub type PixelTest = fn([u8; 3]) -> bool;

/// Ends its process when a test ends, however that happens.
pub struct Guard(Child);

impl Drop for Guard {
    fn drop(&mut self) {
        // Not SIGKILL, which would leave the X server's lock and socket behind.
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            let _ = self.0.wait();
        }
    }
}

/// An X server that keeps its screen in `folder`, and its `DISPLAY`.
pub fn start_server(folder: &Folder, size: (usize, usize)) -> (Guard, String) {
    let mut server = Command::new("Xvfb");
    server.args([
        "-displayfd",
        "1",
        "-noreset",
        "-screen",
        "0",
        &format!("{}x{}x24", size.0, size.1),
        "-fbdir",
    ]);
    let server = server.arg(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut server = Guard(server.expect("Xvfb is missing; scripts/test installs it"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

pub struct Desktop {
    app: Guard,
    window: String,
    display: String,
    _server: Guard,
    pub folder: Folder,
    size: (usize, usize),
}

impl Desktop {
    pub fn open(scene: &str, flags: &str, scale_factor: &str) -> Self {
        Self::open_in(Folder::new(), scene, flags, scale_factor)
    }

    pub fn open_in(folder: Folder, scene: &str, flags: &str, scale_factor: &str) -> Self {
        let mut command = folder.command(&format!("{scene} {flags}"));
        command.env("WINIT_X11_SCALE_FACTOR", scale_factor);
        Self::run(folder, command, SCREEN)
    }

    /// Runs `command` on a screen of `size`, and puts its window in the corner.
    pub fn run(folder: Folder, mut command: Command, size: (usize, usize)) -> Self {
        let (server, display) = start_server(&folder, size);
        let app = Guard(command.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").spawn().unwrap());
        let mut desktop = Self { app, window: String::new(), display, _server: server, folder, size };
        desktop.until("the window opens", |desktop| {
            desktop.window = desktop.xdotool("search --onlyvisible --name snowdrift|sprites");
            !desktop.window.is_empty()
        });
        desktop.xdotool("windowmove WINDOW 0 0 windowfocus --sync WINDOW");
        desktop
    }

    pub fn xdotool(&self, line: &str) -> String {
        let line = line.replace("WINDOW", &self.window);
        let output = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is missing; scripts/test installs it").stdout)
            .unwrap()
            .trim()
            .into()
    }

    /// The red, green and blue of each pixel of the screen. The server keeps them at the end of an XWD file.
    pub fn screen(&self) -> Vec<[u8; 3]> {
        let file = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        file[file.len() - self.size.0 * self.size.1 * 4..]
            .chunks(4)
            .map(|pixel| [pixel[2], pixel[1], pixel[0]])
            .collect()
    }

    /// The share of a part of the screen whose pixels pass `test`.
    pub fn share(&self, columns: Range<usize>, rows: Range<usize>, test: PixelTest) -> f32 {
        let (screen, area) = (self.screen(), columns.len() * rows.len());
        let pixels = rows.flat_map(|row| &screen[row * self.size.0..][columns.clone()]);
        pixels.filter(|&&pixel| test(pixel)).count() as f32 / area as f32
    }

    pub fn brightness(&self, columns: Range<usize>, rows: Range<usize>) -> f32 {
        self.share(columns, rows, |[_, green, _]| green > 100)
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut happened: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !happened(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Asks the window to close, as a window manager does. xdotool can only destroy it.
    pub fn close(&self) {
        let (server, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let window = self.window.parse().unwrap();
        let event =
            ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        server.send_event(false, window, EventMask::NO_EVENT, event).unwrap().check().unwrap();
    }

    pub fn is_running(&mut self) -> bool {
        self.app.0.try_wait().unwrap().is_none()
    }

    pub fn escape(mut self) {
        assert!(self.is_running());
        self.xdotool("windowfocus --sync WINDOW key Escape");
        self.until("it exits", |desktop| !desktop.is_running());
        assert!(self.app.0.wait().unwrap().success());
    }
}
