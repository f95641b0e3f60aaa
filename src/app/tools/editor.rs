//! Widgets that edit an effect.

use egui::{DragValue, Ui};

use crate::effects::fields::{Bounds, Field, MAX_KEYS, MAX_TINTS};
use crate::{Color, Curve, Effect, Emitter};

/// Shows every value of `effect` for editing, and returns whether any was changed. The result may
/// be impossible, which [`Effect::check`] and [`set_effect`](crate::Particles::set_effect) will say.
pub fn edit_effect(ui: &mut Ui, effect: &mut Effect) -> bool {
    let before = effect.emitters.clone();
    edit_emitters(ui, effect);
    effect.emitters != before
}

/// Returns the place of the emitter that was removed, if one was. A new one comes last.
pub(super) fn edit_emitters(ui: &mut Ui, effect: &mut Effect) -> Option<usize> {
    let (count, mut removed) = (effect.emitters.len(), None);
    for (index, emitter) in effect.emitters.iter_mut().enumerate() {
        let heading = egui::CollapsingHeader::new(format!("{} {}", index + 1, emitter.name)).id_salt(index);
        heading.default_open(count == 1).show(ui, |ui| {
            egui::Grid::new("fields").striped(true).show(ui, |ui| {
                for (key, field) in emitter.fields() {
                    ui.label(key);
                    edit(ui, key, field);
                }
            });
            if ui.add_enabled(count > 1, egui::Button::new("remove this emitter")).clicked() {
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
    removed
}

/// Ends the row that `key` has begun.
fn edit(ui: &mut Ui, key: &str, field: Field<'_>) {
    match field {
        Field::Text(text) => {
            end_row_with(ui, key, |ui| drop(ui.add(egui::TextEdit::singleline(text).desired_width(110.0))));
        }
        Field::Flag(flag) => end_row_with(ui, key, |ui| drop(ui.checkbox(flag, ""))),
        Field::Choice(choice) => end_row_with(ui, key, |ui| {
            let (mut chosen, names) = (choice.chosen(), choice.names());
            egui::ComboBox::from_id_salt("choice")
                .show_index(ui, &mut chosen, names.len(), |index| names[index]);
            choice.choose(chosen);
        }),
        Field::Count(count, bounds) => end_row_with(ui, key, |ui| drag(ui, count, bounds)),
        Field::Grid(grid, bounds) => end_row_with(ui, key, |ui| {
            [&mut grid.x, &mut grid.y].into_iter().for_each(|side| drag(ui, side, bounds));
        }),
        Field::Number(number, bounds) => end_row_with(ui, key, |ui| drag(ui, number, bounds)),
        Field::Vector(vector, bounds) => end_row_with(ui, key, |ui| {
            [&mut vector.x, &mut vector.y].into_iter().for_each(|part| drag(ui, part, bounds));
        }),
        Field::Range(range, bounds) => end_row_with(ui, key, |ui| {
            drag(ui, &mut range.0, bounds);
            range.1 = range.1.max(range.0);
            drag(ui, &mut range.1, bounds);
            range.0 = range.0.min(range.1);
        }),
        Field::Curve(curve, bounds) => edit_keys(ui, key, curve, |ui, value| drag(ui, value, bounds)),
        Field::Gradient(curve) => edit_keys(ui, key, curve, pick_color),
        Field::Colors(colors) => end_row_with(ui, key, |ui| {
            colors.iter_mut().for_each(|color| pick_color(ui, color));
            resize(ui, colors, 0..=MAX_TINTS, Color::WHITE);
        }),
    }
}

fn drag<T: egui::emath::Numeric>(ui: &mut Ui, value: &mut T, [least, most]: Bounds) {
    // A hundredth of itself for each pixel, which suits values of any size.
    let speed = (value.to_f64().abs() / 100.0).max(if T::INTEGRAL || most > 100.0 { 0.1 } else { 0.005 });
    let drag = DragValue::new(value).speed(speed).range(least..=most).clamp_existing_to_range(false);
    // Every digit, since a click into the field and out again makes the text the value.
    ui.add(drag.custom_formatter(|number, _| (number as f32).to_string()));
}

fn pick_color(ui: &mut Ui, color: &mut Color) {
    let mut channels = [color.r, color.g, color.b];
    if ui.color_edit_button_srgb(&mut channels).changed() {
        [color.r, color.g, color.b] = channels;
    }
}

fn end_row_with(ui: &mut Ui, id: impl std::hash::Hash + std::fmt::Debug, fill: impl FnOnce(&mut Ui)) {
    ui.push_id(id, |ui| ui.horizontal(fill));
    ui.end_row();
}

/// Each key has a row of the grid to itself, since a cell of several lines spills over the rows below.
fn edit_keys<T: Copy>(
    ui: &mut Ui,
    name: &str,
    Curve(keys): &mut Curve<T>,
    edit_value: impl Fn(&mut Ui, &mut T),
) {
    for index in 0..keys.len() {
        let time_of = |index: usize| keys.get(index).map(|key| key.0);
        let between = [time_of(index.wrapping_sub(1)).unwrap_or(0.0), time_of(index + 1).unwrap_or(1.0)];
        end_row_with(ui, (name, index), |ui| {
            ui.weak("at");
            drag(ui, &mut keys[index].0, between);
            edit_value(ui, &mut keys[index].1);
        });
        ui.label("");
    }
    end_row_with(ui, name, |ui| {
        if let Some(&(_, last)) = keys.last() {
            resize(ui, keys, 1..=MAX_KEYS, (1.0, last));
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
