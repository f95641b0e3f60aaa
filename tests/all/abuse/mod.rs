//! Calls the whole public API in random order, with zero, huge, NaN and infinite values, and with handles that
//! are stale or another renderer's. Any call may be refused; none may panic or raise a validation error.

mod values;

use proptest::prelude::*;
use snowdrift::glam::{BVec2, UVec2, Vec2, uvec2};
use snowdrift::image::RgbaImage;
use snowdrift::*;

use self::values::Dice;
use crate::rig::{Rig, pattern};
use crate::testing::seeded;

struct Victim {
    rig: Rig,
    pictures: Vec<Picture>,
    batches: Vec<BatchId>,
    shaders: Vec<ShaderId>,
    snows: Vec<SnowId>,
    covers: Vec<CoverId>,
    effects: Vec<EffectId>,
    tiles: TileLayer,
    font: Font,
    frames_drawn: u32,
}

impl Victim {
    fn new(baseline: bool) -> Self {
        let rig = Rig::with(64, 48, wgpu::TextureFormat::Rgba8Unorm.into(), baseline);
        let mut stranger =
            Renderer::new(&rig.gpu.device, &rig.gpu.queue, wgpu::TextureFormat::Rgba8Unorm).unwrap();
        let foreign = [1500, 1500, 3].map(|side| stranger.atlas.add(&RgbaImage::new(side, side)).unwrap());
        let parts = foreign.map(|picture| picture.part(picture.size() - 2, UVec2::splat(2)).unwrap());
        Self {
            rig,
            pictures: parts.into_iter().chain([Picture::WHITE; 2]).collect(),
            batches: Vec::new(),
            shaders: Vec::new(),
            snows: Vec::new(),
            covers: Vec::new(),
            effects: Vec::new(),
            tiles: TileLayer::new(uvec2(8, 8), uvec2(8, 8), [Picture::WHITE; 3]).unwrap(),
            font: Font::built_in(12.0),
            frames_drawn: 0,
        }
    }

    fn picture(&self, dice: &mut Dice) -> Picture {
        let skipped = if dice.is_bad() { 0 } else { self.pictures.len() - 2 };
        dice.pick(&self.pictures[skipped..])
    }

    fn act(&mut self, dice: &mut Dice) -> Result<()> {
        match dice.random.u32(..11) {
            0 | 1 => self.call_sprites(dice),
            2 => self.call_tiles(dice),
            3..=5 => self.call_snow(dice),
            6 | 7 => self.call_effects(dice),
            _ => self.draw(dice),
        }
    }

    fn call_sprites(&mut self, dice: &mut Dice) -> Result<()> {
        let (picture, batch) = (self.picture(dice), dice.handle(&self.batches));
        let Renderer { atlas, batches, shaders, .. } = &mut self.rig.renderer;
        let image = pattern(dice.count(20) % 1500, dice.count(20) % 1500, 7);
        match dice.random.u32(..15) {
            0 | 1 => self.pictures.push(atlas.add(&image)?),
            2 => {
                self.pictures.push(atlas.add_sheet(&image, dice.grid())?.frame(dice.count(1), dice.count(1))?)
            }
            3 => self.pictures.push(picture.part(dice.size(2), dice.size(4))?),
            4 => atlas.replace(
                picture,
                &if dice.flip() { image } else { RgbaImage::new(picture.size().x, picture.size().y) },
            )?,
            5 if dice.is_bad() => atlas.remove(picture)?,
            6 => self.pictures.push(atlas.load(&image)?),
            7 => self.batches.push(batches.add(vec![dice.sprite(picture); dice.pick(&[0, 1, 400])])?),
            8 => batches.get(batch)?.set(dice.count(3) as usize, dice.sprite(picture))?,
            9 => batches.get(batch)?.truncate(dice.count(300) as usize),
            10 => drop(batches.get(batch)?.push(dice.sprite(picture))?),
            11 if dice.is_bad() => (batches.remove(batch), shaders.remove(dice.handle(&self.shaders))).0,
            12 => self.shaders.push(shaders.add(dice.pick(&[
                "",
                "fn shade",
                "fn shade(pixel: Pixel) -> vec4f { return picture_at(params[0].xy); }",
            ]))?),
            13 => {
                (self.font.size, self.font.magnification, self.font.line_spacing) =
                    (dice.number(20.0), dice.number(2.0), dice.number(2.0));
                let label = self.font.shape(atlas, dice.text())?;
                self.batches.push(batches.add(label.sprites())?);
            }
            _ => self.font.remove_glyphs(atlas)?,
        }
        Ok(())
    }

    fn call_tiles(&mut self, dice: &mut Dice) -> Result<()> {
        let (picture, tiles) = (self.picture(dice), &mut self.tiles);
        match dice.random.u32(..8) {
            0 => *tiles = TileLayer::new(dice.size(9), dice.size(16), [picture; 3])?,
            1 => tiles.set(dice.cell(), Some(dice.tile()))?,
            2 => tiles.fill(|_| Some(dice.tile()))?,
            3 => {
                (tiles.origin, tiles.parallax, tiles.parallax_origin) =
                    (dice.vector(9.0), dice.vector(2.0), dice.vector(9.0))
            }
            4 => (tiles.layout, tiles.wrap) = (dice.layout(), BVec2::new(dice.flip(), dice.flip())),
            5 => {
                let clip = Clip::new(vec![picture; dice.random.usize(..3)], dice.number(1.0))?
                    .ping_pong()
                    .reversed();
                let mut animation =
                    Animation::new(&if dice.flip() { clip.clone().once() } else { clip.clone() });
                animation.advance(dice.number(2.0));
                assert_eq!([animation.frame(), clip.frame_at(dice.number(2.0))], [picture; 2]);
                tiles.animate(dice.count(2), &clip)?;
            }
            6 => (tiles.advance(dice.number(1.0)), tiles.set_time(dice.number(9.0))).0,
            _ => drop((
                tiles.get(tiles.cell_at(dice.vector(60.0))),
                tiles.cell_rect(dice.cell()),
                tiles.get(dice.cell()),
                tiles.sprites().count(),
            )),
        }
        Ok(())
    }

    fn call_snow(&mut self, dice: &mut Dice) -> Result<()> {
        let (picture, snow, cover) =
            (self.picture(dice), dice.handle(&self.snows), dice.handle(&self.covers));
        let particles = &mut self.rig.renderer.particles;
        match dice.random.u32(..16) {
            0 => self.snows.push(particles.add_snow(dice.snow(cover))?),
            1 => particles.set_snow(snow, dice.snow(cover))?,
            2 => self
                .snows
                .iter()
                .rev()
                .skip(dice.count(3) as usize / 2 * 2)
                .for_each(|&snow| particles.remove_snow(snow)),
            3 => self.covers.push(particles.add_cover(dice.terrain())?),
            4 => self
                .covers
                .iter()
                .rev()
                .skip(dice.count(3) as usize / 2 * 2)
                .for_each(|&cover| particles.remove_cover(cover)),
            5 => particles.cover(cover)?.add_obstacle(dice.obstacle(picture))?,
            6 => particles.cover(cover)?.erase_obstacle(dice.obstacle(picture))?,
            7 => particles.cover(cover)?.add_mover(dice.obstacle(picture))?,
            8 => particles.cover(cover)?.set_probes(&vec![dice.vector(60.0); dice.pick(&[0, 1, 64, 65])])?,
            9 => {
                let [steepness, melt, erosion, erosion_wind] = [4.0; 4].map(|most| dice.number(most));
                particles.cover(cover)?.set_settling(Settling {
                    steepness,
                    melt,
                    erosion,
                    erosion_wind,
                    ..Settling::default()
                })?;
            }
            10 => {
                let report = *particles.cover(cover)?.report();
                assert_eq!(report.landed, report.settled + report.removed);
                particles.cover(cover)?.sweep();
            }
            11 => particles
                .set_wind(Wind { swirl_size: dice.number(90.0), ..Wind::breeze(dice.number(200.0)) })?,
            12 => particles.apply_force(Force {
                center: dice.vector(60.0),
                radius: dice.number(40.0),
                push: dice.vector(90.0),
                pull: dice.number(90.0),
                spin: dice.number(90.0),
            })?,
            _ => particles.step(dice.number(0.2))?,
        }
        Ok(())
    }

    fn call_effects(&mut self, dice: &mut Dice) -> Result<()> {
        let (picture, effect) = (self.picture(dice), dice.handle(&self.effects));
        let particles = &mut self.rig.renderer.particles;
        match dice.random.u32(..13) {
            0 | 1 => self.effects.push(particles.add_effect(&dice.effect(picture), dice.pose())?),
            2 => particles.set_effect(effect, &dice.effect(picture))?,
            3 => self
                .effects
                .iter()
                .rev()
                .skip(dice.count(3) as usize / 2 * 2)
                .for_each(|&effect| particles.remove_effect(effect)),
            4 => particles.effect(effect)?.move_to(dice.pose())?,
            5 => particles.effect(effect)?.jump_to(dice.pose())?,
            6 => particles.effect(effect)?.cover = Some(dice.handle(&self.covers)),
            7 => particles.effect(effect)?.burst(dice.count(90)),
            8 => dice.pick(&[RunningEffect::start, RunningEffect::stop, RunningEffect::clear])(
                particles.effect(effect)?,
            ),
            9 => drop((particles.effect(effect)?.counts(), particles.effect(effect)?.is_finished())),
            10 => match dice.random.bool() {
                true => particles.effect(effect)?.set_time_scale(dice.number(3.0))?,
                false => particles.effect(effect)?.hit_stop(dice.number(0.2))?,
            },
            11 => match dice.random.bool() {
                true => particles.set_time_scale(dice.number(3.0))?,
                false => particles.hit_stop(dice.number(0.2))?,
            },
            _ => drop(Effect::from_toml(&dice.effect(picture).to_toml("")?, |_| Ok(picture))?),
        }
        Ok(())
    }

    fn fill(&self, frame: &mut Frame, dice: &mut Dice, depth: u32) {
        for _ in 0..dice.random.u32(..6) {
            let (picture, snow, effect, cover) = (
                self.picture(dice),
                dice.handle(&self.snows),
                dice.handle(&self.effects),
                dice.handle(&self.covers),
            );
            match dice.random.u32(..17) {
                0 => frame.sprite(dice.sprite(picture)),
                1 => frame.sprites(
                    (0..300).map(|_| Sprite::new(picture).at(dice.vector(60.0)).scale(dice.vector(2.0))),
                ),
                2 => frame.text(dice.text()),
                3 => frame.tiles(&self.tiles),
                4 => frame.batch(dice.handle(&self.batches)),
                5 | 6 => frame.particles(snow),
                7 | 8 => frame.effect(effect),
                9 => (frame.cover(cover), frame.snow_cap(cover, dice.sprite(picture))).0,
                10 => {
                    let camera = dice.camera();
                    frame.camera(camera);
                    frame.clip(dice.flip().then(|| camera.visible(dice.size(60))));
                }
                11 => frame.clip(Some(dice.rect())),
                12 => frame.sorted(|layer| {
                    layer.sprite(dice.sprite(picture));
                    layer.particles(snow, dice.number(9.0));
                    layer.effect(effect, dice.number(9.0));
                }),
                13 if depth < 2 => frame.paint(picture, dice.flip().then(|| dice.color()), |frame| {
                    self.fill(frame, dice, depth + 1)
                }),
                14 if depth < 2 => frame.shaded(dice.handle(&self.shaders), dice.params(), |frame| {
                    self.fill(frame, dice, depth + 1)
                }),
                15 if dice.is_bad() => frame.begin(frame.size(), dice.number(1.0)),
                _ => {
                    let panel = NineSlice::new(picture, dice.size(2), dice.size(2));
                    frame.sprites(panel.into_iter().flat_map(|panel| panel.sprites(dice.rect())));
                }
            }
        }
    }

    fn draw(&mut self, dice: &mut Dice) -> Result<()> {
        let size = dice.size(64);
        let mut frame = Frame::default();
        frame.begin(size, dice.number(1.0));
        self.fill(&mut frame, dice, 0);
        self.rig.size = size.clamp(UVec2::ONE, UVec2::splat(64));
        self.rig.renderer.path = dice.pick(&[DrawPath::Auto, DrawPath::Quads, DrawPath::Compute]);
        self.rig.panel =
            dice.is_bad().then(|| (dice.cell(), Rect { min: Vec2::ZERO, size: self.rig.size.as_vec2() }));

        // A frame is drawn even if it was refused, and after whatever else is called in between.
        let mut encoder = self.rig.gpu.encoder();
        let outcome = self.rig.renderer.prepare(&mut encoder, &frame);
        match dice.random.u32(..8) {
            0 => encoder = self.rig.gpu.encoder(),
            1 => drop(self.rig.renderer.prepare(&mut encoder, &frame)),
            2 => drop((self.call_sprites(dice), self.call_snow(dice), self.call_effects(dice))),
            _ => {}
        }
        self.rig.render(encoder).expect("no validation error");
        self.frames_drawn += u32::from(outcome.is_ok_and(|stats| stats.draw_calls > 0));
        Ok(())
    }
}

fn abuse(baseline: bool, seed: u64, calls: u32) {
    let mut victim = Victim::new(baseline);
    for call in 0..calls {
        // A refusal is as good an answer as any.
        let _ = victim.act(&mut Dice::new(seed.wrapping_add(call.into())));
    }
    assert!(victim.frames_drawn >= calls / 100, "only {} frames got through", victim.frames_drawn);

    let Victim { mut rig, effects, covers, .. } = victim;
    effects.into_iter().for_each(|effect| rig.renderer.particles.remove_effect(effect));
    covers.into_iter().for_each(|cover| rig.renderer.particles.remove_cover(cover));
    (rig.size, rig.panel) = (uvec2(16, 16), None);
    let picture = rig.renderer.atlas.add(&pattern(16, 16, 3)).unwrap();
    assert!(rig.draw(|frame| frame.sprite(Sprite::new(picture))) == pattern(16, 16, 3), "it no longer draws");
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(4) })]

    #[test]
    fn no_calls_panic_or_raise_a_validation_error(baseline: bool, seed: u64) {
        abuse(baseline, seed, 3000);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(100) })]

    #[test]
    #[ignore = "it takes minutes; scripts/soak runs it"]
    fn soak_no_calls_panic_or_raise_a_validation_error(baseline: bool, seed: u64) {
        abuse(baseline, seed, 5000);
    }
}
