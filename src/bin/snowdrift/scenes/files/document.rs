//! `snowdrift FILE` for a map, a sheet or an atlas: to pan and zoom. It follows saves, and takes dropped files.

use std::path::Path;

use snowdrift::app::{Context, Game, MouseButton};
use snowdrift::glam::{DVec2, UVec2, Vec2};
use snowdrift::{Between, Camera, Document, Error, Frame, Loader, Rect, Result, Snow, Sprite, SpriteSheet};

use super::contact;
use super::watched::Watched;
use crate::scenes::{Options, Scene, Weather, controls};

/// Pixels of the target a second.
const PAN_SPEED: f32 = 600.0;
const ZOOM_PER_NOTCH: f32 = 1.25;
/// How far the camera goes from a map's origin before that follows it, to keep fractions of a pixel exact.
const LEASH: f64 = 16_384.0;
/// Tiled's export rounds half a pixel right and down, and a GPU left and up. This much breaks the tie.
const TIE_BREAK: f32 = 1.0 / 128.0;

pub struct Viewer {
    file: Watched,
    document: Document,
    /// Shown alone, for `--frame`.
    single: Option<Sprite>,
    bounds: Rect,
    /// The pixel of a map that is at (0, 0) of the world. It outlasts a reload, as the camera does.
    origin: DVec2,
    /// None while it shows the whole.
    camera: Option<Camera>,
    seconds: f64,
    /// As an editor exports it: without parallax or the map's background.
    is_export: bool,
    /// Whether `--background` is to show behind a sheet's frames.
    is_bare: bool,
    weather: Weather,
}

impl Viewer {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let mut file = Watched::new(&options.file);
        let document = file.load(ctx, load)?;
        let export = options.export.as_ref();
        let single = match (&document, export.and_then(|export| export.frame.as_deref())) {
            (Document::Sheet(sheet), Some(name)) => Some(find_frame(sheet, name)?),
            _ => None,
        };
        let snow = Snow { size: Between(0.6, 2.4), opacity: Between(0.3, 0.9), ..Snow::default() };
        let mut viewer = Self {
            file,
            document,
            single: single.map(Sprite::new),
            bounds: Rect::default(),
            origin: DVec2::ZERO,
            camera: None,
            seconds: export.map_or(0.0, |export| export.extra_seconds),
            is_export: export.is_some(),
            is_bare: options.is_bare,
            weather: Weather::new(ctx, options, &[snow])?,
        };
        viewer.settle_in();
        viewer.bounds.size = single.map_or(viewer.bounds.size, |picture| picture.size().as_vec2());
        Ok(viewer)
    }

    /// Follows a load.
    fn settle_in(&mut self) {
        self.bounds = match &mut self.document {
            Document::Map(map) => {
                map.layers
                    .iter_mut()
                    .filter(|_| self.is_export)
                    .for_each(|layer| layer.tiles.parallax = Vec2::ONE);
                map.set_time(self.seconds as f32);
                map.bounds
            }
            Document::Sheet(sheet) => contact::bounds(sheet),
        };
        self.keep_origin_near();
    }

    fn keep_origin_near(&mut self) {
        let Document::Map(map) = &mut self.document else { return };
        let center = self.camera.map_or(map.center(), |camera| self.origin + camera.center.as_dvec2());
        if (center - self.origin).abs().max_element() > LEASH {
            self.origin = center.round();
            self.camera =
                self.camera.map(|camera| Camera { center: (center - self.origin).as_vec2(), ..camera });
        }
        if map.origin() != self.origin {
            map.set_origin(self.origin);
            self.bounds = map.bounds;
        }
    }

    fn camera(&self, target: UVec2) -> Camera {
        let fit = (target.as_vec2() / self.bounds.size).min_element();
        let zoom = if fit < 1.0 { fit.max(0.0001) } else { fit.floor().min(8.0) };
        // The middle of a target of odd size is on a pixel's corner.
        let center = self.bounds.min + (self.bounds.size * zoom / 2.0).floor() / zoom;
        let center = match &self.document {
            // The bounds of a vast map are too coarse to give its middle.
            Document::Map(map) if center.abs().max_element() > 2.0 * LEASH as f32 => {
                (map.center() - self.origin).as_vec2()
            }
            Document::Map(_) => center - TIE_BREAK / zoom,
            Document::Sheet(_) => center,
        };
        self.camera.unwrap_or(Camera { zoom, ..Camera::at(center) })
    }

    fn steer(&mut self, ctx: &Context<'_>) {
        let (input, mut camera) = (ctx.input, self.camera(ctx.size));
        let drag = if input.held(MouseButton::Left) { input.mouse_motion() } else { Vec2::ZERO };
        let pan = controls::steering(input) * PAN_SPEED * ctx.step_seconds - drag;
        if pan != Vec2::ZERO || input.wheel() != 0.0 {
            // What is under the pointer stays there.
            let pivot = input.mouse().map_or(camera.center, |pixel| camera.screen_to_world(ctx.size, pixel));
            let zoom = (camera.zoom * ZOOM_PER_NOTCH.powf(input.wheel())).clamp(0.0001, 64.0);
            camera.center = (pivot + (camera.center - pivot) * camera.zoom / zoom + pan / zoom)
                .clamp(self.bounds.min, self.bounds.max());
            self.camera = Some(Camera { zoom, snaps: true, ..camera });
        }
        self.camera.take_if(|_| controls::resets(input));
    }
}

fn load(loader: &mut Loader<'_>, path: &Path) -> Result<Document> {
    loader.document(path)
}

/// By name, or else by number.
fn find_frame(sheet: &SpriteSheet, name: &str) -> Result<snowdrift::Picture> {
    let frame = sheet.frame(name).or_else(|| sheet.frames.get(name.parse::<usize>().ok()?));
    let missing = || {
        format!(
            "there is no frame '{name}'; give a name such as '{}', or a number from 0 to {}",
            sheet.frames[0].name,
            sheet.frames.len() - 1
        )
    };
    frame.map(|frame| frame.picture).ok_or_else(|| Error::Invalid(missing()))
}

impl Game for Viewer {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        let dropped = ctx.input.dropped().last();
        if let Some(path) = dropped {
            self.file.path.clone_from(path);
        }
        // A broken file leaves the last good one showing.
        if (dropped.is_some() || self.file.has_changed(ctx))
            && let Ok(document) = self.file.load(ctx, load)
        {
            (self.document, self.single) = (document, None);
            self.camera.take_if(|_| dropped.is_some());
            self.settle_in();
        }
        self.seconds += f64::from(ctx.step_seconds);
        if let Document::Map(map) = &mut self.document {
            map.set_time(self.seconds as f32);
        }
        self.steer(ctx);
        self.keep_origin_near();
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(self.camera(frame.size()));
        match (&self.document, self.single) {
            (_, Some(sprite)) => frame.sprite(sprite),
            (Document::Sheet(sheet), _) => contact::draw(sheet, self.seconds as f32, self.is_bare, frame),
            (Document::Map(map), _) => {
                frame.sprites(
                    map.background
                        .filter(|_| !self.is_export)
                        .map(|color| Sprite::rect(map.bounds).tint(color)),
                );
                map.draw(frame);
            }
        }
        self.weather.draw(frame);
        self.file.draw_problem(frame);
    }
}

impl Scene for Viewer {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn inputs(&self) -> Vec<std::path::PathBuf> {
        self.file.inputs()
    }

    fn is_sheet(&self) -> bool {
        matches!(self.document, Document::Sheet(_))
    }

    fn own_size(&self) -> Option<UVec2> {
        Some(self.bounds.size.as_uvec2())
    }
}
