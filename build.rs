//! Links the WESL modules in `shaders/` into plain WGSL, so that a game carries no shader linker.
//!
//! WESL is WGSL with `import` and `@if`. Each module that has an entry point becomes a file in
//! `$OUT_DIR/shaders`, together with the whole of every module that it imports.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use wesl::syntax::GlobalDeclaration;
use wesl::{CompileOptions, FileResolver, Mangler, ModulePath};

const FLIGHTS: &[&str] = &["FREE", "SIDE", "TOP"];

/// Modules that are linked once for each way to pick one `@if` flag from every list. The flags go
/// into the file's name, as in `snow/advance.SIDE.STORE.wgsl`.
const VARIANTS: &[(&str, &[&[&str]])] = &[
    ("cover/count", &[&["EXCLUSIVE"]]),
    ("cover/flow", &[&["SIDE", "TOP"]]),
    ("cover/gather", &[&["EXCLUSIVE"]]),
    ("cover/stamp", &[&["STAMP"]]),
    ("cover/wake", &[&["EXCLUSIVE"]]),
    ("effects/compact/mark", &[&["MARK"]]),
    ("effects/step", &[&["FREE", "COLLIDING"]]),
    ("raster/tiled/coarse", &[&["COARSE"]]),
    ("raster/tiled/fine", &[&["FINE"]]),
    ("snow/advance", &[FLIGHTS, &["STORE", "SPLAT_32", "SPLAT_64"]]),
    ("snow/scatter", &[FLIGHTS]),
];

/// The module that a user's function is joined to at run time.
const CUSTOM: &str = "sprite/custom";
/// The names in it that the user's code and the pipeline refer to.
const CUSTOM_INTERFACE: [&str; 5] = ["Pixel", "params", "picture_at", "shade", "LINEAR_TARGET"];

fn main() {
    println!("cargo::rerun-if-changed=shaders");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap()).join("shaders");
    if out.exists() {
        fs::remove_dir_all(&out).unwrap();
    }
    // Measured costs are kept for as long as the shaders stay the same.
    let digest = link_folder("", &out);
    println!("cargo::rustc-env=SNOWDRIFT_SHADERS={:08x}", digest as u32);
}

/// Returns a hash of what it wrote, which does not depend on the order of the files.
fn link_folder(folder: &str, out: &Path) -> u64 {
    let mut digest = 0;
    fs::create_dir_all(out.join(folder)).unwrap();
    for entry in Path::new("shaders").join(folder).read_dir().unwrap().map(Result::unwrap) {
        let path = format!("{folder}{}", entry.file_name().display());
        if entry.path().is_dir() {
            digest ^= link_folder(&format!("{path}/"), out);
        } else if let Some(module) = path.strip_suffix(".wesl")
            && has_entry_point(&fs::read_to_string(entry.path()).unwrap())
        {
            for flags in variants_of(module) {
                let name = [&[module][..], &flags, &["wgsl"]].concat().join(".");
                let linked = link(module, &flags);
                // Declarations come out in no fixed order.
                let lines = linked
                    .lines()
                    .map(|line| BuildHasherDefault::<DefaultHasher>::default().hash_one((&name, line)));
                digest ^= lines.fold(0, u64::wrapping_add);
                fs::write(out.join(name), linked).unwrap();
            }
        }
    }
    digest
}

fn has_entry_point(source: &str) -> bool {
    ["@vertex", "@fragment", "@compute"].iter().any(|stage| source.contains(stage))
}

fn variants_of(module: &str) -> Vec<Vec<&'static str>> {
    let lists = VARIANTS.iter().filter(|(name, _)| *name == module).flat_map(|(_, lists)| *lists);
    lists.fold(vec![vec![]], |variants, list| {
        variants.iter().flat_map(|flags| list.iter().map(|&flag| [flags, &[flag][..]].concat())).collect()
    })
}

fn link(module: &str, flags: &[&str]) -> String {
    // Stripping would drop the entry points of imported modules, and overrides that pipelines set.
    let mut options = CompileOptions { strip: false, mangle_root: true, ..Default::default() };
    options.features.flags.extend(flags.iter().map(|flag| (flag.to_string(), true.into())));
    let root = format!("package::{}", module.replace('/', "::")).parse().unwrap();
    let names = Names { is_custom: module == CUSTOM };
    let mut linked = wesl::compile_sourcemap(&root, &FileResolver::new("shaders"), &names, &options)
        .unwrap_or_else(|error| panic!("cannot link {module} {flags:?}:\n{error}"));
    if names.is_custom {
        linked.syntax.global_declarations.retain(|declaration| {
            !matches!(declaration.node(), GlobalDeclaration::Function(stand_in) if *stand_in.ident.name() == "shade")
        });
    }
    linked.to_string()
}

/// Keeps names as they are written, so two modules of one shader cannot declare the same one. In the
/// custom shader they get a prefix, which leaves the user free to pick any name.
struct Names {
    is_custom: bool,
}

impl Mangler for Names {
    fn mangle(&self, _: &ModulePath, name: &str) -> String {
        let is_hidden = self.is_custom && !CUSTOM_INTERFACE.contains(&name);
        if is_hidden { format!("snowdrift_{name}") } else { name.into() }
    }
}
