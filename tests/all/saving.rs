//! Saving an edited effect changes what was edited and no other byte, or is refused.

use proptest::prelude::*;
use snowdrift::app::EffectDraft;
use snowdrift::glam::vec2;
use snowdrift::{Between, Color, Curve, Effect, Emitter, Picture};

use crate::bad_input::assert_refused;

const FILE: &str = "version = 1\n\n# One\n[[emitter]]\nname = 'a'\nrate = 1_000 # many\nspeed = 6e1\n\n\
    # Two\n[[emitter]]\nname = 'b'\nburst = 0x10\nlife = [ 0.50,2.0 ]\n";

fn load(file: impl AsRef<[u8]>) -> Effect {
    Effect::from_toml(&encoding_rs::UTF_8.decode(file.as_ref()).0, |_| Ok(Picture::WHITE)).unwrap()
}

fn edited(file: impl AsRef<[u8]>, edit: impl FnOnce(&mut [Emitter])) -> EffectDraft {
    let mut draft = EffectDraft::new(load(file));
    edit(draft.emitters_mut());
    draft
}

#[track_caller]
fn saved(draft: &EffectDraft, file: &str) -> String {
    String::from_utf8(draft.to_bytes(file.as_bytes()).unwrap()).unwrap()
}

#[test]
fn a_value_keeps_its_form_and_the_spelling_of_its_other_parts() {
    type Edit = fn(&mut Emitter);
    let cases: [(_, Edit, _); 13] = [
        ("life = [ 0.50,2.0 ] # s", |it| it.life.1 = 3.0, "life = [ 0.50,3 ] # s"),
        ("life = [1.0, 2]", |it| it.life.1 = 1.0, "life = [1.0, 1]"),
        ("speed = 1_000", |it| it.speed.1 = 2000.0, "speed = [1_000, 2000]"),
        ("gravity = 100", |it| it.gravity.y = 9.8, "gravity = 9.8"),
        ("gravity = 1e2", |it| it.gravity.x = 100.0, "gravity = [1e2, 1e2]"),
        ("extent = 5", |it| it.extent = vec2(6.0, 6.0), "extent = 6"),
        ("color = ['#F00', \"#00F\"]", |it| it.color.0[1].1 = Color::BLACK, "color = ['#F00', \"#000000\"]"),
        ("opacity = [[0.0, 1], [1.0, 0]]", |it| it.opacity.0[1].1 = 0.5, "opacity = [[0.0, 1], [1.0, 0.5]]"),
        ("opacity = [1, 0]", |it| it.opacity.0[0].0 = 0.25, "opacity = [[0.25, 1], [1, 0]]"),
        ("tints = ['#F00']", |it| it.tints.push(Color::WHITE), "tints = ['#F00', \"#ffffff\"]"),
        ("tints = ['#F00' , '#00F',]", |it| it.tints.truncate(1), "tints = ['#F00',]"),
        ("tints = [\n'#F00', # hot\n'#00F',\n]", |it| it.tints.truncate(1), "tints = [\n'#F00', # hot\n\n]"),
        ("\t'drag'=+1.0 # air", |it| it.wind = 0.1, "\t'drag'=+1.0 # air\n\twind = 0.1"),
    ];
    for (before, edit, after) in cases {
        let file = |line| format!("version = 1\n[[emitter]]\n{line}\n# end");
        let draft = edited(file(before), |emitters| edit(&mut emitters[0]));
        assert_eq!(saved(&draft, &file(before)), file(after));
        assert_eq!(draft.effect().to_toml(&file(before)).unwrap(), file(after));
    }
}

#[test]
fn bytes_that_are_not_utf_8_a_bom_and_mixed_line_ends_all_stay() {
    let edit = |emitters: &mut [Emitter]| (emitters[0].rate, emitters[0].drag) = (25.0, 2.0);
    let head = b"\xef\xbb\xbf# d\xe9j\xe0 \xf0\x9f\r\nversion = 1\n[[emitter]]\r\nname = '\xe9'\nrate = ";
    let file = [head, &b"300 # 90\xb0\r\nspeed = 60 # \xe9"[..]].concat();
    let expected = [head, &b"25 # 90\xb0\r\nspeed = 60 # \xe9\r\ndrag = 2"[..]].concat();
    assert_eq!(edited(&file, edit).to_bytes(&file).unwrap(), expected);
    let renamed = edited(&file, |emitters| emitters[0].name.push('s'));
    assert!(renamed.to_bytes(&file).unwrap_err().to_string().contains("not UTF-8"));

    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 =
            |text: &str| Vec::from_iter(format!("\u{feff}# ❄🔥\n{text}").encode_utf16().flat_map(unit));
        let expected = FILE.replace("1_000", "25").replace("6e1\n", "6e1\ndrag = 2\n");
        assert_eq!(edited(utf16(FILE), edit).to_bytes(&utf16(FILE)).unwrap(), utf16(&expected));
    }
}

#[test]
fn emitters_are_added_removed_and_renamed_with_their_own_lines_alone() {
    let draft = edited(FILE, |emitters| (emitters[0].name, emitters[1].name) = ("b".into(), "a".into()));
    let swapped = FILE.replace("'a'", "\"b\"").replace("'b'", "\"a\"");
    assert_eq!([saved(&draft, FILE), draft.effect().to_toml(FILE).unwrap()], [swapped.clone(), swapped]);

    let (first, second) = FILE.split_at(FILE.find("\n# Two").unwrap());
    let mut draft = edited(FILE, |_| {});
    draft.remove_emitter(1);
    assert_eq!(saved(&draft, FILE), first);
    draft.add_emitter(Emitter { rate: 2.0, ..Emitter::default() });
    assert_eq!(saved(&draft, FILE), format!("{first}\n[[emitter]]\nrate = 2\n"));
    assert_eq!(saved(&draft, FILE.trim_end()), format!("{first}\n[[emitter]]\nrate = 2"));

    let twins = "version = 1\r\n\r\n# x\r\n[[emitter]]\r\n\r\n# y\r\n[[emitter]]\r\n";
    let mut draft = edited(twins, |_| {});
    draft.remove_emitter(0);
    assert_eq!(saved(&draft, twins), "version = 1\r\n\r\n# y\r\n[[emitter]]\r\n");

    let mut effect = load(FILE);
    effect.emitters.swap(0, 1);
    assert_eq!(
        effect.to_toml(FILE).unwrap(),
        format!("version = 1\n{second}{}", &first["version = 1\n".len()..])
    );
}

#[test]
fn hand_edits_are_merged_key_by_key() {
    for by_hand in [
        FILE.replace("6e1", "70.0"),
        FILE.replace("name = 'a'", "name = 'renamed'"),
        FILE.replace("# One", "[[emitter]]\nburst = 3\n\n# One"),
        FILE.replace("# many", "# lots") + "[[emitter]]\nrate = 9",
        FILE[..FILE.find("# Two").unwrap()].into(),
    ] {
        let mut draft = edited(FILE, |emitters| emitters[0].rate = 5.0);
        assert_refused(draft.to_bytes(by_hand.as_bytes()), "has changed since it was loaded");
        draft.reload(load(&by_hand)).unwrap();
        assert!(draft.is_edited());
        assert_eq!(saved(&draft, &by_hand), by_hand.replace("1_000", "5"));
    }
}

#[test]
fn a_broken_file_or_a_conflict_refuses_the_save_and_loses_neither_side() {
    let draft = edited(FILE, |emitters| (emitters[0].rate, emitters[1].burst) = (5.0, 7));
    for (ending, words) in [("[[emitter]]\ngravty = 1", "line 15: `gravty`"), ("size = ", "line 14")] {
        assert_refused(draft.to_bytes(format!("{FILE}{ending}").as_bytes()), words);
    }

    let changed = FILE.replace("1_000", "2_000").replace("6e1", "7e1");
    let replaced = FILE.replace("name = 'a'\nrate = 1_000 # many\nspeed = 6e1", "name = 'z'\nsize = 9");
    for (by_hand, words) in [(&changed, "`rate` of 'a'"), (&replaced, "'a', which the file no longer has")] {
        let mut draft = draft.clone();
        assert_refused(draft.reload(load(by_hand)), words);
        assert!(draft.has_conflict() && draft.effect().emitters[0].rate == 5.0);
        assert_refused(draft.to_bytes(by_hand.as_bytes()), "has changed");
        draft.resolve(false);
        assert_eq!(saved(&draft, by_hand), by_hand.replace("0x10", "7"));
    }

    let mut kept = draft.clone();
    assert!(kept.reload(load(&changed)).is_err());
    kept.resolve(true);
    assert_eq!(saved(&kept, &changed), changed.replace("2_000", "5").replace("0x10", "7"));

    let mut shorter = draft;
    shorter.remove_emitter(0);
    assert_refused(shorter.reload(load(&changed)), "'a', which the editor has removed");
}

/// A line's indent, what follows its value, and its line break.
#[test]
fn an_edit_does_not_land_on_an_unnamed_emitter_that_was_replaced_by_hand() {
    let draft = edited("version = 1\n[[emitter]]\nrate = 5\nspeed = 9\nlife = 3\n", |emitters| {
        emitters[0].drag = 2.0
    });
    assert!(draft.to_bytes(b"version = 1\n[[emitter]]\nburst = 70\nsize = 1\n").is_err());
}

fn layouts() -> impl Strategy<Value = Vec<[&'static [u8]; 3]>> {
    let pick = |choices: &'static [&'static [u8]]| prop::sample::select(choices);
    let layout = [
        pick(&[b"", b"  ", b"\t"]),
        pick(&[b"", b" ", b" # \xe9\xb0", b"#[[emitter]]", b"\n\n", b"\r\n# rate = 1 \xff"]),
        pick(&[b"\n", b"\r\n"]),
    ];
    prop::collection::vec(layout, 10)
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn only_the_edited_numbers_change_in_any_layout(
        layouts in layouts(),
        edits in prop::array::uniform3(prop::option::of(1u16..999)),
        has_bom: bool,
        is_ended: bool,
    ) {
        let file = |edits: [Option<u16>; 3]| {
            let emitters = edits.map(|edit| {
                let rate = edit.map_or("1_0e2".into(), |rate| rate.to_string());
                ["[[ emitter ]]".into(), format!("rate= {rate}"), "life = [ 1.0,2 ]".into()]
            });
            let lines = ["version = 0x1".to_string()].into_iter().chain(emitters.into_iter().flatten());
            let mut file = if has_bom { "\u{feff}".as_bytes().to_vec() } else { Vec::new() };
            for (index, (line, &[indent, rest, end])) in lines.zip(&layouts).enumerate() {
                file.extend([indent, line.as_bytes(), rest, if index < 9 || is_ended { end } else { b"" }].concat());
            }
            file
        };
        let before = file([None; 3]);
        let draft = edited(&before, |emitters| {
            emitters.iter_mut().zip(edits).for_each(|(it, rate)| it.rate = rate.map_or(it.rate, f32::from));
        });
        prop_assert_eq!(draft.to_bytes(&before).unwrap(), file(edits));
    }

    #[test]
    fn removing_an_emitter_leaves_the_other_lines_as_they_were_in_any_layout(layouts in layouts(), removed in 0..3usize) {
        let emitters = (1..=3).flat_map(|rate| ["[[emitter]]".into(), format!("rate = {rate}"), "life = 2".into()]);
        let lines = ["version = 1".to_string()].into_iter().chain(emitters).zip(&layouts);
        let lines = Vec::from_iter(lines.map(|(line, &[indent, rest, end])| [indent, line.as_bytes(), rest, end].concat()));
        let mut draft = edited(lines.concat(), |_| {});
        draft.remove_emitter(removed);
        let after = draft.to_bytes(&lines.concat()).unwrap();
        prop_assert_eq!(&load(&after), draft.effect());
        for (_, line) in lines.iter().enumerate().filter(|(index, _)| index.div_ceil(3) != removed + 1) {
            let line = line.split(|byte| b"\r\n".contains(byte)).next().unwrap();
            prop_assert!(after.split(|byte| b"\r\n".contains(byte)).any(|found| found == line));
        }
    }

    #[test]
    fn any_edits_of_a_preset_read_back_and_a_second_save_changes_nothing(
        (_, file) in prop::sample::select(&Effect::PRESETS[..]),
        edits in prop::collection::vec((0..7u8, 0..8usize, 0.0..1.0f32), 0..12),
    ) {
        let mut draft = edited(file, |_| {});
        for (kind, index, number) in edits {
            let mut next = draft.clone();
            let index = index % next.effect().emitters.len();
            let emitter = &mut next.emitters_mut()[index];
            match kind {
                0 => emitter.size = Between(number, emitter.size.1.max(number)),
                1 => emitter.gravity.x = number,
                2 => emitter.opacity.0.push((1.0, number)),
                3 => emitter.color = Curve(emitter.color.0[..emitter.color.0.len().div_ceil(2)].into()),
                4 => emitter.name = format!("\"{number}'\\\né"),
                5 => next.add_emitter(Emitter { drag: number, ..Emitter::default() }),
                _ => drop(next.remove_emitter(index)),
            }
            if next.effect().check().is_ok() {
                draft = next;
            }
        }
        for text in [saved(&draft, file), draft.effect().to_toml(file).unwrap()] {
            prop_assert_eq!(&load(&text), draft.effect());
            prop_assert_eq!(draft.effect().to_toml(&text).unwrap(), text);
        }
    }
}
