//! Imports point one way: down the table in `docs/internals/architecture.md`, never in a circle.

#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "it reads the source")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

/// The layers, from the top. The modules of one layer do not import each other.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["lsp", "dap"],
    &["registry", "map"],
    &["lang"],
    &["back"],
    &["driver"],
    &["dialect"],
    &["seal"],
    &["trial"],
    &["layout", "flow", "printer", "engine"],
    &["picture", "optimiser"],
    &["ir", "input"],
    &["diagnostic", "framing"],
    &["evidence", "hint", "limits", "wording", "workers"],
];

/// A path from the crate's root, such as `["ir", "loops"]`.
type Name = Vec<String>;

/// One file, without its tests.
#[derive(Default)]
struct File {
    children: Vec<String>,
    /// What each imported name stands for, as written.
    imports: BTreeMap<String, Name>,
    /// Every path in it, as written.
    paths: Vec<Name>,
}

impl File {
    fn add_import(&mut self, tree: &syn::UseTree, mut path: Name) {
        let (ident, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_import(&step.tree, path);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_import(item, path.clone()));
            }
            syn::UseTree::Glob(_) => return self.paths.push(path),
            syn::UseTree::Name(name) => (&name.ident, None),
            syn::UseTree::Rename(name) => (&name.ident, Some(name.rename.to_string())),
        };
        path.extend((ident != "self").then(|| ident.to_string()));
        self.imports.insert(alias.unwrap_or(path.last().unwrap().clone()), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_import(&item.tree, Vec::new());
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        match (item.ident.to_string(), &item.content) {
            (name, _) if name == "tests" || name == "testing" => {}
            (name, None) => self.children.push(name),
            (_, Some(_)) => visit::visit_item_mod(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

struct Crate(BTreeMap<Name, File>);

impl Crate {
    fn read(source: impl Fn(&Name) -> String) -> Self {
        let (mut files, mut unread) = (BTreeMap::new(), vec![Name::new()]);
        while let Some(name) = unread.pop() {
            let mut file = File::default();
            file.visit_file(&syn::parse_file(&source(&name)).unwrap());
            unread.extend(
                file.children.iter().map(|child| [&name[..], std::slice::from_ref(child)].concat()),
            );
            files.insert(name, file);
        }
        Self(files)
    }

    /// The file that defines what `path` names in `module`, through any re-exports. It stays in
    /// `module` for what is not in this crate.
    fn resolve(&self, module: &[String], path: &[String]) -> Name {
        let Some((first, rest)) = path.split_first() else { return module.into() };
        let file = &self.0[module];
        match first.as_str() {
            "crate" | "boustro" => self.resolve(&[], rest),
            "super" => self.resolve(&module[..module.len() - 1], rest),
            _ if file.children.contains(first) => {
                self.resolve(&[module, &path[..1]].concat(), rest)
            }
            _ => match file.imports.get(first).filter(|target| target[0] != *first) {
                Some(target) => self.resolve(module, &[target, rest].concat()),
                None => module.into(),
            },
        }
    }

    /// Each pair of sibling modules of which the first, or anything inside it, imports from the
    /// second.
    fn dependencies(&self) -> BTreeSet<(Name, Name)> {
        let imports = self.0.iter().flat_map(|(from, file)| {
            file.paths.iter().map(move |path| (from, self.resolve(from, path)))
        });
        let siblings = |(from, to): (&Name, Name)| {
            let depth = from.iter().zip(&to).position(|(a, b)| a != b)?;
            Some((from[..=depth].into(), to[..=depth].into()))
        };
        imports.filter_map(siblings).collect()
    }

    /// What is left once the modules that import nothing, or that nothing imports, are taken away.
    fn circles(&self) -> Vec<String> {
        let mut left = self.dependencies();
        loop {
            let before = left.clone();
            left.retain(|(from, to)| {
                before.iter().any(|it| it.0 == *to) && before.iter().any(|it| it.1 == *from)
            });
            if left == before {
                return left
                    .iter()
                    .map(|(a, b)| format!("{} -> {}", a.join("::"), b.join("::")))
                    .collect();
            }
        }
    }
}

fn library() -> Crate {
    Crate::read(|name| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(PathBuf::from_iter(name));
        let candidates = [path.join("lib.rs"), path.join("mod.rs"), path.with_extension("rs")];
        candidates.iter().find_map(|file| fs::read_to_string(file).ok()).unwrap()
    })
}

#[test]
fn a_module_imports_only_from_the_layers_below_it() {
    let layer =
        |name: &Name| LAYERS.iter().position(|it| it.contains(&name[0].as_str())).expect(&name[0]);
    let top_level: Vec<_> =
        library().dependencies().into_iter().filter(|it| it.0.len() == 1).collect();
    assert!(top_level.contains(&(vec!["back".into()], vec!["driver".into()])));
    for (from, to) in top_level {
        assert!(layer(&from) < layer(&to), "{from:?} imports {to:?}");
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    assert_eq!(library().circles(), [""; 0]);
}

#[test]
fn languages_share_only_rows_formatting_and_spelling() {
    for (from, to) in
        library().dependencies().into_iter().filter(|it| it.0[0] == "lang" && it.0.len() == 2)
    {
        assert!(["rows", "formatting", "spelled"].contains(&&*to[1]), "{from:?} imports {to:?}");
    }
}

/// The list of languages and the crate's front page may name them too. In CSS, `flex` is a keyword.
#[test]
fn only_their_own_folders_know_of_mazes_and_flexagons() {
    let mut unread = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    while let Some(path) = unread.pop() {
        if ["lang/maze", "lang/flex", "lang/mod.rs"].iter().any(|it| path.ends_with(it)) {
        } else if path.is_dir() {
            unread.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it != "css") {
            let text = fs::read_to_string(&path).unwrap().to_lowercase();
            let mut code =
                text.lines().filter(|line| !(path.ends_with("lib.rs") && line.starts_with("//!")));
            assert_eq!(
                code.find(|line| line.contains("maze") || line.contains("flex")),
                None,
                "{path:?}"
            );
        }
    }
}

#[test]
fn a_circle_through_a_re_export_is_found() {
    let sample = Crate::read(|name| {
        match name.concat().as_str() {
            "" => "mod a; mod b; mod c; pub use b::B;",
            "a" => "use crate::{B, c};",
            "b" => "struct B(super::a::A);",
            _ => "",
        }
        .into()
    });
    assert_eq!(sample.circles(), ["a -> b", "b -> a"]);
}
