//! How the board is drawn, as static data.

use piecewise_runtime::facts::Scenery;
use proc_macro2::TokenStream;
use quote::quote;

use super::description::spelled;

/// The scenery, which borrows the regions from a static named `REGIONS`.
pub fn emit(scenery: &Scenery) -> TokenStream {
    let Scenery {
        style,
        colour,
        paths,
        lines,
        dots,
        river,
        tints,
        lit,
        borders,
        glyphs,
        twists,
        regions: _,
    } = scenery;
    let style = style.map(spelled).map_or(quote!(None), |style| quote!(Some(BoardStyle::#style)));
    let [colour, dots, river] = [spelled(colour), spelled(dots), spelled(river)];
    let [paths, lines, tints] = [spelled(paths), spelled(lines), spelled(tints)];
    let [lit, borders, twists] = [spelled(lit), spelled(borders), spelled(twists)];
    let glyphs = glyphs.iter().map(|(of, glyph)| {
        let of = spelled(of);
        quote!((#of, #glyph))
    });
    quote! {
        Scenery {
            style: #style,
            colour: #colour,
            paths: rt::Cow::Borrowed(&#paths),
            lines: rt::Cow::Borrowed(&#lines),
            dots: #dots,
            river: #river,
            tints: rt::Cow::Borrowed(&#tints),
            lit: #lit,
            borders: rt::Cow::Borrowed(&#borders),
            glyphs: rt::Cow::Borrowed(&[#(#glyphs),*]),
            twists: rt::Cow::Borrowed(&#twists),
            regions: rt::Cow::Borrowed(&REGIONS),
        }
    }
}
