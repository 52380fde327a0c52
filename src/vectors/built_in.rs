//! The `testvectors` folder as it was when the program was built.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::formats::files::Files;

static VECTORS: Dir = include_dir!("$CARGO_MANIFEST_DIR/testvectors");

/// Its files, and the folder that they appear to be in.
pub(crate) fn built_in() -> (Files, &'static Path) {
    let (root, mut folders, mut files) = (Path::new("built-in"), vec![&VECTORS], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (root.join(file.path()), file.contents().into())));
    }
    (Files::in_memory(files), root)
}
