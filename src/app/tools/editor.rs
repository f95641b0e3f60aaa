//! Widgets that edit an effect.

use egui::{DragValue, Ui};

use crate::particles::effects::fields::{Bounds, Field, MAX_KEYS, MAX_TINTS};
use crate::{Color, Curve, Effect, Emitter};

/// Shows every value of `effect` for editing, and returns whether any was changed. The result may
/// be impossible, which [`Effect::check`] and [`set_effect`](crate::Particles::set_effect) will say.
pub fn edit_effect(ui: &mut Ui, effect: &mut Effect) -> bool {
    let (before, mut removed) = (effect.emitters.clone(), None);
    for (index, emitter) in effect.emitters.iter_mut().enumerate() {
        let heading = egui::CollapsingHeader::new(format!("{} {}", index + 1, emitter.name)).id_salt(index);
        heading.default_open(before.len() == 1).show(ui, |ui| {
            egui::Grid::new("fields").striped(true).show(ui, |ui| {
                for (key, field) in emitter.fields() {
                    ui.label(key);
                    ui.push_id(key, |ui| ui.horizontal(|ui| edit(ui, field)));
                    ui.end_row();
                }
            });
            if ui.add_enabled(before.len() > 1, egui::Button::new("remove this emitter")).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        effect.emitters.remove(index);
    }
    if ui.button("add an emitter").clicked() {
        effect.emitters.push(Emitter { rate: 20.0, speed: crate::Between(20.0, 60.0), ..Emitter::default() });
    }
    effect.emitters != before
}

fn edit(ui: &mut Ui, field: Field<'_>) {
    match field {
        Field::Text(text) => drop(ui.add(egui::TextEdit::singleline(text).desired_width(110.0))),
        Field::Flag(flag) => drop(ui.checkbox(flag, "")),
        Field::Choice(choice) => {
            let (mut chosen, names) = (choice.chosen(), choice.names());
            egui::ComboBox::from_id_salt("choice")
                .show_index(ui, &mut chosen, names.len(), |index| names[index]);
            choice.choose(chosen);
        }
        Field::Count(count, bounds) => drag(ui, count, bounds),
        Field::Grid(grid, bounds) => {
            [&mut grid.x, &mut grid.y].into_iter().for_each(|side| drag(ui, side, bounds))
        }
        Field::Number(number, bounds) => drag(ui, number, bounds),
        Field::Vector(vector, bounds) => {
            [&mut vector.x, &mut vector.y].into_iter().for_each(|part| drag(ui, part, bounds))
        }
        Field::Range(range, bounds) => {
            drag(ui, &mut range.0, bounds);
            range.1 = range.1.max(range.0);
            drag(ui, &mut range.1, bounds);
            range.0 = range.0.min(range.1);
        }
        Field::Curve(curve, bounds) => edit_keys(ui, curve, |ui, value| drag(ui, value, bounds)),
        Field::Gradient(curve) => edit_keys(ui, curve, pick_color),
        Field::Colors(colors) => {
            colors.iter_mut().for_each(|color| pick_color(ui, color));
            resize(ui, colors, 0..=MAX_TINTS, Color::WHITE);
        }
    }
}

fn drag<T: egui::emath::Numeric>(ui: &mut Ui, value: &mut T, [least, most]: Bounds) {
    // A hundredth of itself for each pixel, which suits values of any size.
    let speed = (value.to_f64().abs() / 100.0).max(if T::INTEGRAL || most > 100.0 { 0.1 } else { 0.005 });
    ui.add(DragValue::new(value).speed(speed).range(least..=most).clamp_existing_to_range(false));
}

fn pick_color(ui: &mut Ui, color: &mut Color) {
    let mut channels = [color.r, color.g, color.b];
    if ui.color_edit_button_srgb(&mut channels).changed() {
        [color.r, color.g, color.b] = channels;
    }
}

fn edit_keys<T: Copy>(ui: &mut Ui, Curve(keys): &mut Curve<T>, edit_value: impl Fn(&mut Ui, &mut T)) {
    ui.vertical(|ui| {
        for index in 0..keys.len() {
            let time_of = |index: usize| keys.get(index).map(|key| key.0);
            let between = [time_of(index.wrapping_sub(1)).unwrap_or(0.0), time_of(index + 1).unwrap_or(1.0)];
            ui.horizontal(|ui| {
                ui.weak("at");
                drag(ui, &mut keys[index].0, between);
                edit_value(ui, &mut keys[index].1);
            });
        }
        if let Some(&(_, last)) = keys.last() {
            ui.horizontal(|ui| resize(ui, keys, 1..=MAX_KEYS, (1.0, last)));
        }
    });
}

fn resize<T>(ui: &mut Ui, list: &mut Vec<T>, lengths: std::ops::RangeInclusive<usize>, new: T) {
    if ui.add_enabled(list.len() < *lengths.end(), egui::Button::new("+").small()).clicked() {
        list.push(new);
    }
    if ui.add_enabled(list.len() > *lengths.start(), egui::Button::new("−").small()).clicked() {
        list.pop();
    }
}
