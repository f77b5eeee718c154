//! Writes the C# declarations of the C ABI into `src/Core/Native`, or into the folder that is given.
//!
//! csbindgen makes them from the same Rust as the header. It knows nothing of the build id or of a
//! host's layout table, so those are added here.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use glob::Pattern;
use syn::{Item, ItemStruct};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let out = std::env::args_os().nth(1).map_or(here.join("../src/Core/Native"), PathBuf::from);
    let root = here.join("../../..");
    fs::create_dir_all(&out)?;

    let inputs = tempfile::tempdir()?;
    let mut builder = csbindgen::Builder::new();
    let mut records = Vec::new();
    for (index, source) in sources(&root.join("src/capi"))?.iter().enumerate() {
        let source = unwrap(&unwrap(source, "In<", "*const "), "Out<", "*mut ");
        records.extend(syn::parse_file(&source)?.items.into_iter().filter_map(record));
        let input = inputs.path().join(index.to_string());
        fs::write(&input, source)?;
        builder = builder.input_extern_file(input);
    }
    builder
        .csharp_namespace("Boxlock.Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("boxlock")
        .csharp_file_header("#pragma warning disable CS1591")
        .csharp_generate_const_filter(|name| name.starts_with("BOXLOCK_"))
        .always_included_types(records.iter().map(|record| record.ident.to_string()))
        .generate_csharp_file(out.join("NativeMethods.g.cs"))?;

    let header = fs::read_to_string(root.join("native/include/boxlock.h"))?;
    let host = include_str!("Host.cs.in")
        .replace("@BUILD_ID@", &build_id(&header).ok_or("the header has no BOXLOCK_BUILD_ID")?)
        .replace("@RECORDS@\n", &records.iter().map(rows).collect::<String>());
    Ok(fs::write(out.join("Host.g.cs"), host)?)
}

/// The files that declare some of the ABI, in a fixed order.
fn sources(capi: &Path) -> Result<Vec<String>> {
    let marks = ["\npub struct boxlock_", "\npub const BOXLOCK_", "\n#[unsafe(no_mangle)]"];
    let mut sources = Vec::new();
    for path in glob::glob(&format!("{}/**/*.rs", Pattern::escape(&capi.to_string_lossy())))? {
        sources.push(fs::read_to_string(path?)?);
    }
    sources.retain(|source| marks.iter().any(|mark| source.contains(mark)));
    Ok(sources)
}

/// Spells `In<T>` and `Out<T>` as the pointers that they are.
fn unwrap(source: &str, wrapper: &str, pointer: &str) -> String {
    let mut parts = source.split(wrapper);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + pointer + &part.replacen('>', "", 1))
}

/// A struct that has a C layout, which a handle has not.
fn record(item: Item) -> Option<ItemStruct> {
    let Item::Struct(item) = item else { return None };
    item.attrs.iter().any(|attribute| attribute.path().is_ident("repr")).then_some(item)
}

/// Code that measures a record. Reflection could too, but would not survive trimming.
fn rows(record: &ItemStruct) -> String {
    let name = &record.ident;
    let mut code = format!("        {{\n            {name} it;\n");
    code += &format!("            table.Record(\"{name}\", &it, &it + 1);\n");
    for field in record.fields.iter().flat_map(|field| &field.ident) {
        code += &format!("            table.Field(\"{field}\", &it.@{field}, &it.@{field} + 1);\n");
    }
    code + "        }\n"
}

/// The header spells it as several string literals.
fn build_id(header: &str) -> Option<String> {
    let (literals, _) = header.split_once("#define BOXLOCK_BUILD_ID")?.1.split_once("\n\n")?;
    Some(literals.split('"').skip(1).step_by(2).collect())
}
