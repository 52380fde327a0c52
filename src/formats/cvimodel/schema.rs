pub use root::*;

const _: () = ::planus::check_version_compatibility("planus-1.3.0");

/// The root namespace
///
/// Generated from these locations:
/// * File `schema.fbs`
#[no_implicit_prelude]
#[allow(clippy::needless_lifetimes)]
mod root {
    /// The struct `Version`
    ///
    /// Generated from these locations:
    /// * Struct `Version` in the file `schema.fbs:4`
    #[derive(
        Copy,
        Clone,
        Debug,
        PartialEq,
        PartialOrd,
        Eq,
        Ord,
        Hash,
        Default,
        ::serde::Serialize,
        ::serde::Deserialize,
    )]
    pub struct Version {
        /// The field `major` in the struct `Version`
        pub major: u8,

        /// The field `minor` in the struct `Version`
        pub minor: u8,

        /// The field `patch` in the struct `Version`
        pub patch: u8,
    }

    /// # Safety
    /// The Planus compiler correctly calculates `ALIGNMENT` and `SIZE`.
    unsafe impl ::planus::Primitive for Version {
        const ALIGNMENT: usize = 1;
        const SIZE: usize = 3;
    }

    #[allow(clippy::identity_op)]
    impl ::planus::WriteAsPrimitive<Version> for Version {
        #[inline]
        fn write<const N: usize>(&self, cursor: ::planus::Cursor<'_, N>, buffer_position: u32) {
            let (cur, cursor) = cursor.split::<1, 2>();
            self.major.write(cur, buffer_position - 0);
            let (cur, cursor) = cursor.split::<1, 1>();
            self.minor.write(cur, buffer_position - 1);
            let (cur, cursor) = cursor.split::<1, 0>();
            self.patch.write(cur, buffer_position - 2);
            cursor.finish([]);
        }
    }

    impl ::planus::WriteAsOffset<Version> for Version {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Version> {
            unsafe {
                builder.write_with(3, 0, |buffer_position, bytes| {
                    let bytes = bytes.as_mut_ptr();

                    ::planus::WriteAsPrimitive::write(
                        self,
                        ::planus::Cursor::new(
                            &mut *(bytes as *mut [::core::mem::MaybeUninit<u8>; 3]),
                        ),
                        buffer_position,
                    );
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<Version> for Version {
        type Prepared = Self;
        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> Self {
            *self
        }
    }

    impl ::planus::WriteAsOptional<Version> for Version {
        type Prepared = Self;
        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> ::core::option::Option<Self> {
            ::core::option::Option::Some(*self)
        }
    }

    /// Reference to a deserialized [Version].
    #[derive(Copy, Clone)]
    pub struct VersionRef<'a>(::planus::ArrayWithStartOffset<'a, 3>);

    impl<'a> VersionRef<'a> {
        /// Getter for the [`major` field](Version#structfield.major).
        pub fn major(&self) -> u8 {
            let buffer = self.0.advance_as_array::<1>(0).unwrap();

            u8::from_le_bytes(*buffer.as_array())
        }

        /// Getter for the [`minor` field](Version#structfield.minor).
        pub fn minor(&self) -> u8 {
            let buffer = self.0.advance_as_array::<1>(1).unwrap();

            u8::from_le_bytes(*buffer.as_array())
        }

        /// Getter for the [`patch` field](Version#structfield.patch).
        pub fn patch(&self) -> u8 {
            let buffer = self.0.advance_as_array::<1>(2).unwrap();

            u8::from_le_bytes(*buffer.as_array())
        }
    }

    impl<'a> ::core::fmt::Debug for VersionRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("VersionRef");
            f.field("major", &self.major());
            f.field("minor", &self.minor());
            f.field("patch", &self.patch());
            f.finish()
        }
    }

    impl<'a> ::core::convert::From<::planus::ArrayWithStartOffset<'a, 3>> for VersionRef<'a> {
        fn from(array: ::planus::ArrayWithStartOffset<'a, 3>) -> Self {
            Self(array)
        }
    }

    impl<'a> ::core::convert::From<VersionRef<'a>> for Version {
        #[allow(unreachable_code)]
        fn from(value: VersionRef<'a>) -> Self {
            Self { major: value.major(), minor: value.minor(), patch: value.patch() }
        }
    }

    impl<'a, 'b> ::core::cmp::PartialEq<VersionRef<'a>> for VersionRef<'b> {
        fn eq(&self, other: &VersionRef<'_>) -> bool {
            self.major() == other.major()
                && self.minor() == other.minor()
                && self.patch() == other.patch()
        }
    }

    impl<'a> ::core::cmp::Eq for VersionRef<'a> {}
    impl<'a, 'b> ::core::cmp::PartialOrd<VersionRef<'a>> for VersionRef<'b> {
        fn partial_cmp(
            &self,
            other: &VersionRef<'_>,
        ) -> ::core::option::Option<::core::cmp::Ordering> {
            ::core::option::Option::Some(::core::cmp::Ord::cmp(self, other))
        }
    }

    impl<'a> ::core::cmp::Ord for VersionRef<'a> {
        fn cmp(&self, other: &VersionRef<'_>) -> ::core::cmp::Ordering {
            self.major()
                .cmp(&other.major())
                .then_with(|| self.minor().cmp(&other.minor()))
                .then_with(|| self.patch().cmp(&other.patch()))
        }
    }

    impl<'a> ::core::hash::Hash for VersionRef<'a> {
        fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
            self.major().hash(state);
            self.minor().hash(state);
            self.patch().hash(state);
        }
    }

    impl<'a> ::planus::TableRead<'a> for VersionRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            let buffer = buffer.advance_as_array::<3>(offset)?;
            ::core::result::Result::Ok(Self(buffer))
        }
    }

    impl<'a> ::planus::VectorRead<'a> for VersionRef<'a> {
        const STRIDE: usize = 3;

        #[inline]
        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> Self {
            Self(unsafe { buffer.unchecked_advance_as_array(offset) })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<Version> for Version {
        const STRIDE: usize = 3;

        type Value = Version;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> Self::Value {
            *self
        }

        #[inline]
        unsafe fn write_values(
            values: &[Version],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 3];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (3 * i) as u32,
                );
            }
        }
    }

    /// The table `Shape`
    ///
    /// Generated from these locations:
    /// * Table `Shape` in the file `schema.fbs:6`
    #[derive(
        Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize,
    )]
    pub struct Shape {
        /// The field `sizes` in the table `Shape`
        pub sizes: ::core::option::Option<::planus::alloc::vec::Vec<i64>>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Shape {
        fn default() -> Self {
            Self { sizes: ::core::default::Default::default() }
        }
    }

    impl Shape {
        /// Creates a [ShapeBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> ShapeBuilder<()> {
            ShapeBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_sizes: impl ::planus::WriteAsOptional<::planus::Offset<[i64]>>,
        ) -> ::planus::Offset<Self> {
            let prepared_sizes = field_sizes.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<6> =
                ::core::default::Default::default();
            if prepared_sizes.is_some() {
                table_writer.write_entry::<::planus::Offset<[i64]>>(0);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_sizes) = prepared_sizes {
                        object_writer.write::<_, _, 4>(&prepared_sizes);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Shape>> for Shape {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Shape> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Shape>> for Shape {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Shape>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Shape> for Shape {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Shape> {
            Shape::create(builder, &self.sizes)
        }
    }

    /// Builder for serializing an instance of the [Shape] type.
    ///
    /// Can be created using the [Shape::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct ShapeBuilder<State>(State);

    impl ShapeBuilder<()> {
        /// Setter for the [`sizes` field](Shape#structfield.sizes).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn sizes<T0>(self, value: T0) -> ShapeBuilder<(T0,)>
        where
            T0: ::planus::WriteAsOptional<::planus::Offset<[i64]>>,
        {
            ShapeBuilder((value,))
        }

        /// Sets the [`sizes` field](Shape#structfield.sizes) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn sizes_as_null(self) -> ShapeBuilder<((),)> {
            self.sizes(())
        }
    }

    impl<T0> ShapeBuilder<(T0,)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Shape].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Shape>
        where
            Self: ::planus::WriteAsOffset<Shape>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<T0: ::planus::WriteAsOptional<::planus::Offset<[i64]>>>
        ::planus::WriteAs<::planus::Offset<Shape>> for ShapeBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<Shape>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Shape> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<T0: ::planus::WriteAsOptional<::planus::Offset<[i64]>>>
        ::planus::WriteAsOptional<::planus::Offset<Shape>> for ShapeBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<Shape>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Shape>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<T0: ::planus::WriteAsOptional<::planus::Offset<[i64]>>> ::planus::WriteAsOffset<Shape>
        for ShapeBuilder<(T0,)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Shape> {
            let (v0,) = &self.0;
            Shape::create(builder, v0)
        }
    }

    /// Reference to a deserialized [Shape].
    #[derive(Copy, Clone)]
    pub struct ShapeRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> ShapeRef<'a> {
        /// Getter for the [`sizes` field](Shape#structfield.sizes).
        #[inline]
        pub fn sizes(&self) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, i64>>> {
            self.0.access(0, "Shape", "sizes")
        }
    }

    impl<'a> ::core::fmt::Debug for ShapeRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("ShapeRef");
            if let ::core::option::Option::Some(field_sizes) = self.sizes().transpose() {
                f.field("sizes", &field_sizes);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<ShapeRef<'a>> for Shape {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: ShapeRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                sizes: if let ::core::option::Option::Some(sizes) = value.sizes()? {
                    ::core::option::Option::Some(sizes.to_vec()?)
                } else {
                    ::core::option::Option::None
                },
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for ShapeRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for ShapeRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[ShapeRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Shape>> for Shape {
        type Value = ::planus::Offset<Shape>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Shape>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for ShapeRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| error_kind.with_error_location("[ShapeRef]", "read_as_root", 0))
        }
    }

    /// The table `Quant`
    ///
    /// Generated from these locations:
    /// * Table `Quant` in the file `schema.fbs:8`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Quant {
        /// The field `zero_point` in the table `Quant`
        pub zero_point: f32,
        /// The field `scale` in the table `Quant`
        pub scale: f32,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Quant {
        fn default() -> Self {
            Self { zero_point: 0.0, scale: 0.0 }
        }
    }

    impl Quant {
        /// Creates a [QuantBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> QuantBuilder<()> {
            QuantBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_zero_point: impl ::planus::WriteAsDefault<f32, f32>,
            field_scale: impl ::planus::WriteAsDefault<f32, f32>,
        ) -> ::planus::Offset<Self> {
            let prepared_zero_point = field_zero_point.prepare(builder, &0.0);
            let prepared_scale = field_scale.prepare(builder, &0.0);

            let mut table_writer: ::planus::table_writer::TableWriter<14> =
                ::core::default::Default::default();
            if prepared_zero_point.is_some() {
                table_writer.write_entry::<f32>(3);
            }
            if prepared_scale.is_some() {
                table_writer.write_entry::<f32>(4);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_zero_point) = prepared_zero_point {
                        object_writer.write::<_, _, 4>(&prepared_zero_point);
                    }
                    if let ::core::option::Option::Some(prepared_scale) = prepared_scale {
                        object_writer.write::<_, _, 4>(&prepared_scale);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Quant>> for Quant {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Quant> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Quant>> for Quant {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Quant>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Quant> for Quant {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Quant> {
            Quant::create(builder, self.zero_point, self.scale)
        }
    }

    /// Builder for serializing an instance of the [Quant] type.
    ///
    /// Can be created using the [Quant::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct QuantBuilder<State>(State);

    impl QuantBuilder<()> {
        /// Setter for the [`zero_point` field](Quant#structfield.zero_point).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn zero_point<T0>(self, value: T0) -> QuantBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<f32, f32>,
        {
            QuantBuilder((value,))
        }

        /// Sets the [`zero_point` field](Quant#structfield.zero_point) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn zero_point_as_default(self) -> QuantBuilder<(::planus::DefaultValue,)> {
            self.zero_point(::planus::DefaultValue)
        }
    }

    impl<T0> QuantBuilder<(T0,)> {
        /// Setter for the [`scale` field](Quant#structfield.scale).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn scale<T1>(self, value: T1) -> QuantBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsDefault<f32, f32>,
        {
            let (v0,) = self.0;
            QuantBuilder((v0, value))
        }

        /// Sets the [`scale` field](Quant#structfield.scale) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn scale_as_default(self) -> QuantBuilder<(T0, ::planus::DefaultValue)> {
            self.scale(::planus::DefaultValue)
        }
    }

    impl<T0, T1> QuantBuilder<(T0, T1)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Quant].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Quant>
        where
            Self: ::planus::WriteAsOffset<Quant>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<T0: ::planus::WriteAsDefault<f32, f32>, T1: ::planus::WriteAsDefault<f32, f32>>
        ::planus::WriteAs<::planus::Offset<Quant>> for QuantBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<Quant>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Quant> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<T0: ::planus::WriteAsDefault<f32, f32>, T1: ::planus::WriteAsDefault<f32, f32>>
        ::planus::WriteAsOptional<::planus::Offset<Quant>> for QuantBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<Quant>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Quant>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<T0: ::planus::WriteAsDefault<f32, f32>, T1: ::planus::WriteAsDefault<f32, f32>>
        ::planus::WriteAsOffset<Quant> for QuantBuilder<(T0, T1)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Quant> {
            let (v0, v1) = &self.0;
            Quant::create(builder, v0, v1)
        }
    }

    /// Reference to a deserialized [Quant].
    #[derive(Copy, Clone)]
    pub struct QuantRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> QuantRef<'a> {
        /// Getter for the [`zero_point` field](Quant#structfield.zero_point).
        #[inline]
        pub fn zero_point(&self) -> ::planus::Result<f32> {
            ::core::result::Result::Ok(self.0.access(3, "Quant", "zero_point")?.unwrap_or(0.0))
        }

        /// Getter for the [`scale` field](Quant#structfield.scale).
        #[inline]
        pub fn scale(&self) -> ::planus::Result<f32> {
            ::core::result::Result::Ok(self.0.access(4, "Quant", "scale")?.unwrap_or(0.0))
        }
    }

    impl<'a> ::core::fmt::Debug for QuantRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("QuantRef");
            f.field("zero_point", &self.zero_point());
            f.field("scale", &self.scale());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<QuantRef<'a>> for Quant {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: QuantRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                zero_point: ::core::convert::TryInto::try_into(value.zero_point()?)?,
                scale: ::core::convert::TryInto::try_into(value.scale()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for QuantRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for QuantRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[QuantRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Quant>> for Quant {
        type Value = ::planus::Offset<Quant>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Quant>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for QuantRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| error_kind.with_error_location("[QuantRef]", "read_as_root", 0))
        }
    }

    /// The table `Tensor`
    ///
    /// Generated from these locations:
    /// * Table `Tensor` in the file `schema.fbs:16`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Tensor {
        /// The field `name` in the table `Tensor`
        pub name: ::planus::alloc::string::String,
        /// The field `address` in the table `Tensor`
        pub address: i64,
        /// The field `dtype` in the table `Tensor`
        pub dtype: u8,
        /// The field `shape` in the table `Tensor`
        pub shape: ::planus::alloc::boxed::Box<self::Shape>,
        /// The field `quant` in the table `Tensor`
        pub quant: ::core::option::Option<::planus::alloc::boxed::Box<self::Quant>>,
        /// The field `overwritten` in the table `Tensor`
        pub overwritten: bool,
        /// The field `pixel_scale` in the table `Tensor`
        pub pixel_scale: ::core::option::Option<::planus::alloc::vec::Vec<f32>>,
        /// The field `pixel_mean` in the table `Tensor`
        pub pixel_mean: ::core::option::Option<::planus::alloc::vec::Vec<f32>>,
        /// The field `pixel_format` in the table `Tensor`
        pub pixel_format: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `aligned` in the table `Tensor`
        pub aligned: bool,
        /// The field `size` in the table `Tensor`
        pub size: u32,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Tensor {
        fn default() -> Self {
            Self {
                name: ::core::default::Default::default(),
                address: 0,
                dtype: 0,
                shape: ::core::default::Default::default(),
                quant: ::core::default::Default::default(),
                overwritten: false,
                pixel_scale: ::core::default::Default::default(),
                pixel_mean: ::core::default::Default::default(),
                pixel_format: ::core::default::Default::default(),
                aligned: false,
                size: 0,
            }
        }
    }

    impl Tensor {
        /// Creates a [TensorBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> TensorBuilder<()> {
            TensorBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_name: impl ::planus::WriteAs<::planus::Offset<str>>,
            field_address: impl ::planus::WriteAsDefault<i64, i64>,
            field_dtype: impl ::planus::WriteAsDefault<u8, u8>,
            field_shape: impl ::planus::WriteAs<::planus::Offset<self::Shape>>,
            field_quant: impl ::planus::WriteAsOptional<::planus::Offset<self::Quant>>,
            field_overwritten: impl ::planus::WriteAsDefault<bool, bool>,
            field_pixel_scale: impl ::planus::WriteAsOptional<::planus::Offset<[f32]>>,
            field_pixel_mean: impl ::planus::WriteAsOptional<::planus::Offset<[f32]>>,
            field_pixel_format: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_aligned: impl ::planus::WriteAsDefault<bool, bool>,
            field_size: impl ::planus::WriteAsDefault<u32, u32>,
        ) -> ::planus::Offset<Self> {
            let prepared_name = field_name.prepare(builder);
            let prepared_address = field_address.prepare(builder, &0);
            let prepared_dtype = field_dtype.prepare(builder, &0);
            let prepared_shape = field_shape.prepare(builder);
            let prepared_quant = field_quant.prepare(builder);
            let prepared_overwritten = field_overwritten.prepare(builder, &false);
            let prepared_pixel_scale = field_pixel_scale.prepare(builder);
            let prepared_pixel_mean = field_pixel_mean.prepare(builder);
            let prepared_pixel_format = field_pixel_format.prepare(builder);
            let prepared_aligned = field_aligned.prepare(builder, &false);
            let prepared_size = field_size.prepare(builder, &0);

            let mut table_writer: ::planus::table_writer::TableWriter<30> =
                ::core::default::Default::default();
            if prepared_address.is_some() {
                table_writer.write_entry::<i64>(2);
            }
            table_writer.write_entry::<::planus::Offset<str>>(1);
            table_writer.write_entry::<::planus::Offset<self::Shape>>(4);
            if prepared_quant.is_some() {
                table_writer.write_entry::<::planus::Offset<self::Quant>>(6);
            }
            if prepared_pixel_scale.is_some() {
                table_writer.write_entry::<::planus::Offset<[f32]>>(8);
            }
            if prepared_pixel_mean.is_some() {
                table_writer.write_entry::<::planus::Offset<[f32]>>(9);
            }
            if prepared_pixel_format.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(10);
            }
            if prepared_size.is_some() {
                table_writer.write_entry::<u32>(12);
            }
            if prepared_dtype.is_some() {
                table_writer.write_entry::<u8>(3);
            }
            if prepared_overwritten.is_some() {
                table_writer.write_entry::<bool>(7);
            }
            if prepared_aligned.is_some() {
                table_writer.write_entry::<bool>(11);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_address) = prepared_address {
                        object_writer.write::<_, _, 8>(&prepared_address);
                    }
                    object_writer.write::<_, _, 4>(&prepared_name);
                    object_writer.write::<_, _, 4>(&prepared_shape);
                    if let ::core::option::Option::Some(prepared_quant) = prepared_quant {
                        object_writer.write::<_, _, 4>(&prepared_quant);
                    }
                    if let ::core::option::Option::Some(prepared_pixel_scale) = prepared_pixel_scale
                    {
                        object_writer.write::<_, _, 4>(&prepared_pixel_scale);
                    }
                    if let ::core::option::Option::Some(prepared_pixel_mean) = prepared_pixel_mean {
                        object_writer.write::<_, _, 4>(&prepared_pixel_mean);
                    }
                    if let ::core::option::Option::Some(prepared_pixel_format) =
                        prepared_pixel_format
                    {
                        object_writer.write::<_, _, 4>(&prepared_pixel_format);
                    }
                    if let ::core::option::Option::Some(prepared_size) = prepared_size {
                        object_writer.write::<_, _, 4>(&prepared_size);
                    }
                    if let ::core::option::Option::Some(prepared_dtype) = prepared_dtype {
                        object_writer.write::<_, _, 1>(&prepared_dtype);
                    }
                    if let ::core::option::Option::Some(prepared_overwritten) = prepared_overwritten
                    {
                        object_writer.write::<_, _, 1>(&prepared_overwritten);
                    }
                    if let ::core::option::Option::Some(prepared_aligned) = prepared_aligned {
                        object_writer.write::<_, _, 1>(&prepared_aligned);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Tensor>> for Tensor {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Tensor> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Tensor>> for Tensor {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Tensor>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Tensor> for Tensor {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Tensor> {
            Tensor::create(
                builder,
                &self.name,
                self.address,
                self.dtype,
                &self.shape,
                &self.quant,
                self.overwritten,
                &self.pixel_scale,
                &self.pixel_mean,
                &self.pixel_format,
                self.aligned,
                self.size,
            )
        }
    }

    /// Builder for serializing an instance of the [Tensor] type.
    ///
    /// Can be created using the [Tensor::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct TensorBuilder<State>(State);

    impl TensorBuilder<()> {
        /// Setter for the [`name` field](Tensor#structfield.name).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name<T0>(self, value: T0) -> TensorBuilder<(T0,)>
        where
            T0: ::planus::WriteAs<::planus::Offset<str>>,
        {
            TensorBuilder((value,))
        }
    }

    impl<T0> TensorBuilder<(T0,)> {
        /// Setter for the [`address` field](Tensor#structfield.address).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn address<T1>(self, value: T1) -> TensorBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsDefault<i64, i64>,
        {
            let (v0,) = self.0;
            TensorBuilder((v0, value))
        }

        /// Sets the [`address` field](Tensor#structfield.address) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn address_as_default(self) -> TensorBuilder<(T0, ::planus::DefaultValue)> {
            self.address(::planus::DefaultValue)
        }
    }

    impl<T0, T1> TensorBuilder<(T0, T1)> {
        /// Setter for the [`dtype` field](Tensor#structfield.dtype).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn dtype<T2>(self, value: T2) -> TensorBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsDefault<u8, u8>,
        {
            let (v0, v1) = self.0;
            TensorBuilder((v0, v1, value))
        }

        /// Sets the [`dtype` field](Tensor#structfield.dtype) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn dtype_as_default(self) -> TensorBuilder<(T0, T1, ::planus::DefaultValue)> {
            self.dtype(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2> TensorBuilder<(T0, T1, T2)> {
        /// Setter for the [`shape` field](Tensor#structfield.shape).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn shape<T3>(self, value: T3) -> TensorBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAs<::planus::Offset<self::Shape>>,
        {
            let (v0, v1, v2) = self.0;
            TensorBuilder((v0, v1, v2, value))
        }
    }

    impl<T0, T1, T2, T3> TensorBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`quant` field](Tensor#structfield.quant).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn quant<T4>(self, value: T4) -> TensorBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAsOptional<::planus::Offset<self::Quant>>,
        {
            let (v0, v1, v2, v3) = self.0;
            TensorBuilder((v0, v1, v2, v3, value))
        }

        /// Sets the [`quant` field](Tensor#structfield.quant) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn quant_as_null(self) -> TensorBuilder<(T0, T1, T2, T3, ())> {
            self.quant(())
        }
    }

    impl<T0, T1, T2, T3, T4> TensorBuilder<(T0, T1, T2, T3, T4)> {
        /// Setter for the [`overwritten` field](Tensor#structfield.overwritten).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn overwritten<T5>(self, value: T5) -> TensorBuilder<(T0, T1, T2, T3, T4, T5)>
        where
            T5: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0, v1, v2, v3, v4) = self.0;
            TensorBuilder((v0, v1, v2, v3, v4, value))
        }

        /// Sets the [`overwritten` field](Tensor#structfield.overwritten) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn overwritten_as_default(
            self,
        ) -> TensorBuilder<(T0, T1, T2, T3, T4, ::planus::DefaultValue)> {
            self.overwritten(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5> TensorBuilder<(T0, T1, T2, T3, T4, T5)> {
        /// Setter for the [`pixel_scale` field](Tensor#structfield.pixel_scale).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn pixel_scale<T6>(self, value: T6) -> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6)>
        where
            T6: ::planus::WriteAsOptional<::planus::Offset<[f32]>>,
        {
            let (v0, v1, v2, v3, v4, v5) = self.0;
            TensorBuilder((v0, v1, v2, v3, v4, v5, value))
        }

        /// Sets the [`pixel_scale` field](Tensor#structfield.pixel_scale) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn pixel_scale_as_null(self) -> TensorBuilder<(T0, T1, T2, T3, T4, T5, ())> {
            self.pixel_scale(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6)> {
        /// Setter for the [`pixel_mean` field](Tensor#structfield.pixel_mean).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn pixel_mean<T7>(self, value: T7) -> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7)>
        where
            T7: ::planus::WriteAsOptional<::planus::Offset<[f32]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6) = self.0;
            TensorBuilder((v0, v1, v2, v3, v4, v5, v6, value))
        }

        /// Sets the [`pixel_mean` field](Tensor#structfield.pixel_mean) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn pixel_mean_as_null(self) -> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, ())> {
            self.pixel_mean(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7)> {
        /// Setter for the [`pixel_format` field](Tensor#structfield.pixel_format).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn pixel_format<T8>(
            self,
            value: T8,
        ) -> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8)>
        where
            T8: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7) = self.0;
            TensorBuilder((v0, v1, v2, v3, v4, v5, v6, v7, value))
        }

        /// Sets the [`pixel_format` field](Tensor#structfield.pixel_format) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn pixel_format_as_null(self) -> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, ())> {
            self.pixel_format(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8)> {
        /// Setter for the [`aligned` field](Tensor#structfield.aligned).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn aligned<T9>(
            self,
            value: T9,
        ) -> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)>
        where
            T9: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8) = self.0;
            TensorBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, value))
        }

        /// Sets the [`aligned` field](Tensor#structfield.aligned) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn aligned_as_default(
            self,
        ) -> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, ::planus::DefaultValue)> {
            self.aligned(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9>
        TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)>
    {
        /// Setter for the [`size` field](Tensor#structfield.size).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn size<T10>(
            self,
            value: T10,
        ) -> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10)>
        where
            T10: ::planus::WriteAsDefault<u32, u32>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9) = self.0;
            TensorBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, value))
        }

        /// Sets the [`size` field](Tensor#structfield.size) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn size_as_default(
            self,
        ) -> TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, ::planus::DefaultValue)>
        {
            self.size(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10>
        TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10)>
    {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Tensor].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Tensor>
        where
            Self: ::planus::WriteAsOffset<Tensor>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsDefault<i64, i64>,
            T2: ::planus::WriteAsDefault<u8, u8>,
            T3: ::planus::WriteAs<::planus::Offset<self::Shape>>,
            T4: ::planus::WriteAsOptional<::planus::Offset<self::Quant>>,
            T5: ::planus::WriteAsDefault<bool, bool>,
            T6: ::planus::WriteAsOptional<::planus::Offset<[f32]>>,
            T7: ::planus::WriteAsOptional<::planus::Offset<[f32]>>,
            T8: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T9: ::planus::WriteAsDefault<bool, bool>,
            T10: ::planus::WriteAsDefault<u32, u32>,
        > ::planus::WriteAs<::planus::Offset<Tensor>>
        for TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10)>
    {
        type Prepared = ::planus::Offset<Tensor>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Tensor> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsDefault<i64, i64>,
            T2: ::planus::WriteAsDefault<u8, u8>,
            T3: ::planus::WriteAs<::planus::Offset<self::Shape>>,
            T4: ::planus::WriteAsOptional<::planus::Offset<self::Quant>>,
            T5: ::planus::WriteAsDefault<bool, bool>,
            T6: ::planus::WriteAsOptional<::planus::Offset<[f32]>>,
            T7: ::planus::WriteAsOptional<::planus::Offset<[f32]>>,
            T8: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T9: ::planus::WriteAsDefault<bool, bool>,
            T10: ::planus::WriteAsDefault<u32, u32>,
        > ::planus::WriteAsOptional<::planus::Offset<Tensor>>
        for TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10)>
    {
        type Prepared = ::planus::Offset<Tensor>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Tensor>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsDefault<i64, i64>,
            T2: ::planus::WriteAsDefault<u8, u8>,
            T3: ::planus::WriteAs<::planus::Offset<self::Shape>>,
            T4: ::planus::WriteAsOptional<::planus::Offset<self::Quant>>,
            T5: ::planus::WriteAsDefault<bool, bool>,
            T6: ::planus::WriteAsOptional<::planus::Offset<[f32]>>,
            T7: ::planus::WriteAsOptional<::planus::Offset<[f32]>>,
            T8: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T9: ::planus::WriteAsDefault<bool, bool>,
            T10: ::planus::WriteAsDefault<u32, u32>,
        > ::planus::WriteAsOffset<Tensor>
        for TensorBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Tensor> {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10) = &self.0;
            Tensor::create(builder, v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10)
        }
    }

    /// Reference to a deserialized [Tensor].
    #[derive(Copy, Clone)]
    pub struct TensorRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> TensorRef<'a> {
        /// Getter for the [`name` field](Tensor#structfield.name).
        #[inline]
        pub fn name(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(1, "Tensor", "name")
        }

        /// Getter for the [`address` field](Tensor#structfield.address).
        #[inline]
        pub fn address(&self) -> ::planus::Result<i64> {
            ::core::result::Result::Ok(self.0.access(2, "Tensor", "address")?.unwrap_or(0))
        }

        /// Getter for the [`dtype` field](Tensor#structfield.dtype).
        #[inline]
        pub fn dtype(&self) -> ::planus::Result<u8> {
            ::core::result::Result::Ok(self.0.access(3, "Tensor", "dtype")?.unwrap_or(0))
        }

        /// Getter for the [`shape` field](Tensor#structfield.shape).
        #[inline]
        pub fn shape(&self) -> ::planus::Result<self::ShapeRef<'a>> {
            self.0.access_required(4, "Tensor", "shape")
        }

        /// Getter for the [`quant` field](Tensor#structfield.quant).
        #[inline]
        pub fn quant(&self) -> ::planus::Result<::core::option::Option<self::QuantRef<'a>>> {
            self.0.access(6, "Tensor", "quant")
        }

        /// Getter for the [`overwritten` field](Tensor#structfield.overwritten).
        #[inline]
        pub fn overwritten(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(7, "Tensor", "overwritten")?.unwrap_or(false))
        }

        /// Getter for the [`pixel_scale` field](Tensor#structfield.pixel_scale).
        #[inline]
        pub fn pixel_scale(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, f32>>> {
            self.0.access(8, "Tensor", "pixel_scale")
        }

        /// Getter for the [`pixel_mean` field](Tensor#structfield.pixel_mean).
        #[inline]
        pub fn pixel_mean(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, f32>>> {
            self.0.access(9, "Tensor", "pixel_mean")
        }

        /// Getter for the [`pixel_format` field](Tensor#structfield.pixel_format).
        #[inline]
        pub fn pixel_format(
            &self,
        ) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(10, "Tensor", "pixel_format")
        }

        /// Getter for the [`aligned` field](Tensor#structfield.aligned).
        #[inline]
        pub fn aligned(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(11, "Tensor", "aligned")?.unwrap_or(false))
        }

        /// Getter for the [`size` field](Tensor#structfield.size).
        #[inline]
        pub fn size(&self) -> ::planus::Result<u32> {
            ::core::result::Result::Ok(self.0.access(12, "Tensor", "size")?.unwrap_or(0))
        }
    }

    impl<'a> ::core::fmt::Debug for TensorRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("TensorRef");
            f.field("name", &self.name());
            f.field("address", &self.address());
            f.field("dtype", &self.dtype());
            f.field("shape", &self.shape());
            if let ::core::option::Option::Some(field_quant) = self.quant().transpose() {
                f.field("quant", &field_quant);
            }
            f.field("overwritten", &self.overwritten());
            if let ::core::option::Option::Some(field_pixel_scale) = self.pixel_scale().transpose()
            {
                f.field("pixel_scale", &field_pixel_scale);
            }
            if let ::core::option::Option::Some(field_pixel_mean) = self.pixel_mean().transpose() {
                f.field("pixel_mean", &field_pixel_mean);
            }
            if let ::core::option::Option::Some(field_pixel_format) =
                self.pixel_format().transpose()
            {
                f.field("pixel_format", &field_pixel_format);
            }
            f.field("aligned", &self.aligned());
            f.field("size", &self.size());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<TensorRef<'a>> for Tensor {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: TensorRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                name: ::core::convert::Into::into(value.name()?),
                address: ::core::convert::TryInto::try_into(value.address()?)?,
                dtype: ::core::convert::TryInto::try_into(value.dtype()?)?,
                shape: ::planus::alloc::boxed::Box::new(::core::convert::TryInto::try_into(
                    value.shape()?,
                )?),
                quant: if let ::core::option::Option::Some(quant) = value.quant()? {
                    ::core::option::Option::Some(::planus::alloc::boxed::Box::new(
                        ::core::convert::TryInto::try_into(quant)?,
                    ))
                } else {
                    ::core::option::Option::None
                },
                overwritten: ::core::convert::TryInto::try_into(value.overwritten()?)?,
                pixel_scale: if let ::core::option::Option::Some(pixel_scale) =
                    value.pixel_scale()?
                {
                    ::core::option::Option::Some(pixel_scale.to_vec()?)
                } else {
                    ::core::option::Option::None
                },
                pixel_mean: if let ::core::option::Option::Some(pixel_mean) = value.pixel_mean()? {
                    ::core::option::Option::Some(pixel_mean.to_vec()?)
                } else {
                    ::core::option::Option::None
                },
                pixel_format: value.pixel_format()?.map(::core::convert::Into::into),
                aligned: ::core::convert::TryInto::try_into(value.aligned()?)?,
                size: ::core::convert::TryInto::try_into(value.size()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for TensorRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for TensorRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[TensorRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Tensor>> for Tensor {
        type Value = ::planus::Offset<Tensor>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Tensor>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for TensorRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| error_kind.with_error_location("[TensorRef]", "read_as_root", 0))
        }
    }

    /// The table `Weight`
    ///
    /// Generated from these locations:
    /// * Table `Weight` in the file `schema.fbs:32`
    #[derive(
        Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize,
    )]
    pub struct Weight {
        /// The field `name` in the table `Weight`
        pub name: ::planus::alloc::string::String,
        /// The field `address` in the table `Weight`
        pub address: i64,
        /// The field `shape` in the table `Weight`
        pub shape: ::planus::alloc::boxed::Box<self::Shape>,
        /// The field `dtype` in the table `Weight`
        pub dtype: u8,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Weight {
        fn default() -> Self {
            Self {
                name: ::core::default::Default::default(),
                address: 0,
                shape: ::core::default::Default::default(),
                dtype: 0,
            }
        }
    }

    impl Weight {
        /// Creates a [WeightBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> WeightBuilder<()> {
            WeightBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_name: impl ::planus::WriteAs<::planus::Offset<str>>,
            field_address: impl ::planus::WriteAsDefault<i64, i64>,
            field_shape: impl ::planus::WriteAs<::planus::Offset<self::Shape>>,
            field_dtype: impl ::planus::WriteAsDefault<u8, u8>,
        ) -> ::planus::Offset<Self> {
            let prepared_name = field_name.prepare(builder);
            let prepared_address = field_address.prepare(builder, &0);
            let prepared_shape = field_shape.prepare(builder);
            let prepared_dtype = field_dtype.prepare(builder, &0);

            let mut table_writer: ::planus::table_writer::TableWriter<14> =
                ::core::default::Default::default();
            if prepared_address.is_some() {
                table_writer.write_entry::<i64>(1);
            }
            table_writer.write_entry::<::planus::Offset<str>>(0);
            table_writer.write_entry::<::planus::Offset<self::Shape>>(3);
            if prepared_dtype.is_some() {
                table_writer.write_entry::<u8>(4);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_address) = prepared_address {
                        object_writer.write::<_, _, 8>(&prepared_address);
                    }
                    object_writer.write::<_, _, 4>(&prepared_name);
                    object_writer.write::<_, _, 4>(&prepared_shape);
                    if let ::core::option::Option::Some(prepared_dtype) = prepared_dtype {
                        object_writer.write::<_, _, 1>(&prepared_dtype);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Weight>> for Weight {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Weight> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Weight>> for Weight {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Weight>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Weight> for Weight {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Weight> {
            Weight::create(builder, &self.name, self.address, &self.shape, self.dtype)
        }
    }

    /// Builder for serializing an instance of the [Weight] type.
    ///
    /// Can be created using the [Weight::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct WeightBuilder<State>(State);

    impl WeightBuilder<()> {
        /// Setter for the [`name` field](Weight#structfield.name).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name<T0>(self, value: T0) -> WeightBuilder<(T0,)>
        where
            T0: ::planus::WriteAs<::planus::Offset<str>>,
        {
            WeightBuilder((value,))
        }
    }

    impl<T0> WeightBuilder<(T0,)> {
        /// Setter for the [`address` field](Weight#structfield.address).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn address<T1>(self, value: T1) -> WeightBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsDefault<i64, i64>,
        {
            let (v0,) = self.0;
            WeightBuilder((v0, value))
        }

        /// Sets the [`address` field](Weight#structfield.address) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn address_as_default(self) -> WeightBuilder<(T0, ::planus::DefaultValue)> {
            self.address(::planus::DefaultValue)
        }
    }

    impl<T0, T1> WeightBuilder<(T0, T1)> {
        /// Setter for the [`shape` field](Weight#structfield.shape).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn shape<T2>(self, value: T2) -> WeightBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAs<::planus::Offset<self::Shape>>,
        {
            let (v0, v1) = self.0;
            WeightBuilder((v0, v1, value))
        }
    }

    impl<T0, T1, T2> WeightBuilder<(T0, T1, T2)> {
        /// Setter for the [`dtype` field](Weight#structfield.dtype).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn dtype<T3>(self, value: T3) -> WeightBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsDefault<u8, u8>,
        {
            let (v0, v1, v2) = self.0;
            WeightBuilder((v0, v1, v2, value))
        }

        /// Sets the [`dtype` field](Weight#structfield.dtype) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn dtype_as_default(self) -> WeightBuilder<(T0, T1, T2, ::planus::DefaultValue)> {
            self.dtype(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3> WeightBuilder<(T0, T1, T2, T3)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Weight].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Weight>
        where
            Self: ::planus::WriteAsOffset<Weight>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsDefault<i64, i64>,
            T2: ::planus::WriteAs<::planus::Offset<self::Shape>>,
            T3: ::planus::WriteAsDefault<u8, u8>,
        > ::planus::WriteAs<::planus::Offset<Weight>> for WeightBuilder<(T0, T1, T2, T3)>
    {
        type Prepared = ::planus::Offset<Weight>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Weight> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsDefault<i64, i64>,
            T2: ::planus::WriteAs<::planus::Offset<self::Shape>>,
            T3: ::planus::WriteAsDefault<u8, u8>,
        > ::planus::WriteAsOptional<::planus::Offset<Weight>> for WeightBuilder<(T0, T1, T2, T3)>
    {
        type Prepared = ::planus::Offset<Weight>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Weight>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsDefault<i64, i64>,
            T2: ::planus::WriteAs<::planus::Offset<self::Shape>>,
            T3: ::planus::WriteAsDefault<u8, u8>,
        > ::planus::WriteAsOffset<Weight> for WeightBuilder<(T0, T1, T2, T3)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Weight> {
            let (v0, v1, v2, v3) = &self.0;
            Weight::create(builder, v0, v1, v2, v3)
        }
    }

    /// Reference to a deserialized [Weight].
    #[derive(Copy, Clone)]
    pub struct WeightRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> WeightRef<'a> {
        /// Getter for the [`name` field](Weight#structfield.name).
        #[inline]
        pub fn name(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(0, "Weight", "name")
        }

        /// Getter for the [`address` field](Weight#structfield.address).
        #[inline]
        pub fn address(&self) -> ::planus::Result<i64> {
            ::core::result::Result::Ok(self.0.access(1, "Weight", "address")?.unwrap_or(0))
        }

        /// Getter for the [`shape` field](Weight#structfield.shape).
        #[inline]
        pub fn shape(&self) -> ::planus::Result<self::ShapeRef<'a>> {
            self.0.access_required(3, "Weight", "shape")
        }

        /// Getter for the [`dtype` field](Weight#structfield.dtype).
        #[inline]
        pub fn dtype(&self) -> ::planus::Result<u8> {
            ::core::result::Result::Ok(self.0.access(4, "Weight", "dtype")?.unwrap_or(0))
        }
    }

    impl<'a> ::core::fmt::Debug for WeightRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("WeightRef");
            f.field("name", &self.name());
            f.field("address", &self.address());
            f.field("shape", &self.shape());
            f.field("dtype", &self.dtype());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<WeightRef<'a>> for Weight {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: WeightRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                name: ::core::convert::Into::into(value.name()?),
                address: ::core::convert::TryInto::try_into(value.address()?)?,
                shape: ::planus::alloc::boxed::Box::new(::core::convert::TryInto::try_into(
                    value.shape()?,
                )?),
                dtype: ::core::convert::TryInto::try_into(value.dtype()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for WeightRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for WeightRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[WeightRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Weight>> for Weight {
        type Value = ::planus::Offset<Weight>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Weight>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for WeightRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| error_kind.with_error_location("[WeightRef]", "read_as_root", 0))
        }
    }

    /// The table `TpuRoutine`
    ///
    /// Generated from these locations:
    /// * Table `TpuRoutine` in the file `schema.fbs:40`
    #[derive(
        Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize,
    )]
    pub struct TpuRoutine {
        /// The field `cmdbuf` in the table `TpuRoutine`
        pub cmdbuf: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `dmabuf` in the table `TpuRoutine`
        pub dmabuf: ::core::option::Option<::planus::alloc::string::String>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for TpuRoutine {
        fn default() -> Self {
            Self {
                cmdbuf: ::core::default::Default::default(),
                dmabuf: ::core::default::Default::default(),
            }
        }
    }

    impl TpuRoutine {
        /// Creates a [TpuRoutineBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> TpuRoutineBuilder<()> {
            TpuRoutineBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_cmdbuf: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_dmabuf: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        ) -> ::planus::Offset<Self> {
            let prepared_cmdbuf = field_cmdbuf.prepare(builder);
            let prepared_dmabuf = field_dmabuf.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<8> =
                ::core::default::Default::default();
            if prepared_cmdbuf.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(0);
            }
            if prepared_dmabuf.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(1);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_cmdbuf) = prepared_cmdbuf {
                        object_writer.write::<_, _, 4>(&prepared_cmdbuf);
                    }
                    if let ::core::option::Option::Some(prepared_dmabuf) = prepared_dmabuf {
                        object_writer.write::<_, _, 4>(&prepared_dmabuf);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<TpuRoutine>> for TpuRoutine {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TpuRoutine> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<TpuRoutine>> for TpuRoutine {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<TpuRoutine>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<TpuRoutine> for TpuRoutine {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TpuRoutine> {
            TpuRoutine::create(builder, &self.cmdbuf, &self.dmabuf)
        }
    }

    /// Builder for serializing an instance of the [TpuRoutine] type.
    ///
    /// Can be created using the [TpuRoutine::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct TpuRoutineBuilder<State>(State);

    impl TpuRoutineBuilder<()> {
        /// Setter for the [`cmdbuf` field](TpuRoutine#structfield.cmdbuf).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn cmdbuf<T0>(self, value: T0) -> TpuRoutineBuilder<(T0,)>
        where
            T0: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            TpuRoutineBuilder((value,))
        }

        /// Sets the [`cmdbuf` field](TpuRoutine#structfield.cmdbuf) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn cmdbuf_as_null(self) -> TpuRoutineBuilder<((),)> {
            self.cmdbuf(())
        }
    }

    impl<T0> TpuRoutineBuilder<(T0,)> {
        /// Setter for the [`dmabuf` field](TpuRoutine#structfield.dmabuf).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn dmabuf<T1>(self, value: T1) -> TpuRoutineBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0,) = self.0;
            TpuRoutineBuilder((v0, value))
        }

        /// Sets the [`dmabuf` field](TpuRoutine#structfield.dmabuf) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn dmabuf_as_null(self) -> TpuRoutineBuilder<(T0, ())> {
            self.dmabuf(())
        }
    }

    impl<T0, T1> TpuRoutineBuilder<(T0, T1)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [TpuRoutine].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<TpuRoutine>
        where
            Self: ::planus::WriteAsOffset<TpuRoutine>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        > ::planus::WriteAs<::planus::Offset<TpuRoutine>> for TpuRoutineBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<TpuRoutine>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TpuRoutine> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        > ::planus::WriteAsOptional<::planus::Offset<TpuRoutine>> for TpuRoutineBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<TpuRoutine>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<TpuRoutine>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        > ::planus::WriteAsOffset<TpuRoutine> for TpuRoutineBuilder<(T0, T1)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TpuRoutine> {
            let (v0, v1) = &self.0;
            TpuRoutine::create(builder, v0, v1)
        }
    }

    /// Reference to a deserialized [TpuRoutine].
    #[derive(Copy, Clone)]
    pub struct TpuRoutineRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> TpuRoutineRef<'a> {
        /// Getter for the [`cmdbuf` field](TpuRoutine#structfield.cmdbuf).
        #[inline]
        pub fn cmdbuf(
            &self,
        ) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(0, "TpuRoutine", "cmdbuf")
        }

        /// Getter for the [`dmabuf` field](TpuRoutine#structfield.dmabuf).
        #[inline]
        pub fn dmabuf(
            &self,
        ) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(1, "TpuRoutine", "dmabuf")
        }
    }

    impl<'a> ::core::fmt::Debug for TpuRoutineRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("TpuRoutineRef");
            if let ::core::option::Option::Some(field_cmdbuf) = self.cmdbuf().transpose() {
                f.field("cmdbuf", &field_cmdbuf);
            }
            if let ::core::option::Option::Some(field_dmabuf) = self.dmabuf().transpose() {
                f.field("dmabuf", &field_dmabuf);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<TpuRoutineRef<'a>> for TpuRoutine {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: TpuRoutineRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                cmdbuf: value.cmdbuf()?.map(::core::convert::Into::into),
                dmabuf: value.dmabuf()?.map(::core::convert::Into::into),
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for TpuRoutineRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for TpuRoutineRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[TpuRoutineRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<TpuRoutine>> for TpuRoutine {
        type Value = ::planus::Offset<TpuRoutine>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<TpuRoutine>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for TpuRoutineRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| {
                error_kind.with_error_location("[TpuRoutineRef]", "read_as_root", 0)
            })
        }
    }

    /// The table `CpuRoutine`
    ///
    /// Generated from these locations:
    /// * Table `CpuRoutine` in the file `schema.fbs:42`
    #[derive(
        Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize,
    )]
    pub struct CpuRoutine {
        /// The field `function` in the table `CpuRoutine`
        pub function: ::planus::alloc::string::String,
        /// The field `arguments` in the table `CpuRoutine`
        pub arguments: ::core::option::Option<::planus::alloc::vec::Vec<u8>>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for CpuRoutine {
        fn default() -> Self {
            Self {
                function: ::core::default::Default::default(),
                arguments: ::core::default::Default::default(),
            }
        }
    }

    impl CpuRoutine {
        /// Creates a [CpuRoutineBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> CpuRoutineBuilder<()> {
            CpuRoutineBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_function: impl ::planus::WriteAs<::planus::Offset<str>>,
            field_arguments: impl ::planus::WriteAsOptional<::planus::Offset<[u8]>>,
        ) -> ::planus::Offset<Self> {
            let prepared_function = field_function.prepare(builder);
            let prepared_arguments = field_arguments.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<8> =
                ::core::default::Default::default();
            table_writer.write_entry::<::planus::Offset<str>>(0);
            if prepared_arguments.is_some() {
                table_writer.write_entry::<::planus::Offset<[u8]>>(1);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    object_writer.write::<_, _, 4>(&prepared_function);
                    if let ::core::option::Option::Some(prepared_arguments) = prepared_arguments {
                        object_writer.write::<_, _, 4>(&prepared_arguments);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<CpuRoutine>> for CpuRoutine {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<CpuRoutine> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<CpuRoutine>> for CpuRoutine {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<CpuRoutine>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<CpuRoutine> for CpuRoutine {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<CpuRoutine> {
            CpuRoutine::create(builder, &self.function, &self.arguments)
        }
    }

    /// Builder for serializing an instance of the [CpuRoutine] type.
    ///
    /// Can be created using the [CpuRoutine::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct CpuRoutineBuilder<State>(State);

    impl CpuRoutineBuilder<()> {
        /// Setter for the [`function` field](CpuRoutine#structfield.function).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn function<T0>(self, value: T0) -> CpuRoutineBuilder<(T0,)>
        where
            T0: ::planus::WriteAs<::planus::Offset<str>>,
        {
            CpuRoutineBuilder((value,))
        }
    }

    impl<T0> CpuRoutineBuilder<(T0,)> {
        /// Setter for the [`arguments` field](CpuRoutine#structfield.arguments).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn arguments<T1>(self, value: T1) -> CpuRoutineBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptional<::planus::Offset<[u8]>>,
        {
            let (v0,) = self.0;
            CpuRoutineBuilder((v0, value))
        }

        /// Sets the [`arguments` field](CpuRoutine#structfield.arguments) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn arguments_as_null(self) -> CpuRoutineBuilder<(T0, ())> {
            self.arguments(())
        }
    }

    impl<T0, T1> CpuRoutineBuilder<(T0, T1)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [CpuRoutine].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<CpuRoutine>
        where
            Self: ::planus::WriteAsOffset<CpuRoutine>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsOptional<::planus::Offset<[u8]>>,
        > ::planus::WriteAs<::planus::Offset<CpuRoutine>> for CpuRoutineBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<CpuRoutine>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<CpuRoutine> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsOptional<::planus::Offset<[u8]>>,
        > ::planus::WriteAsOptional<::planus::Offset<CpuRoutine>> for CpuRoutineBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<CpuRoutine>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<CpuRoutine>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsOptional<::planus::Offset<[u8]>>,
        > ::planus::WriteAsOffset<CpuRoutine> for CpuRoutineBuilder<(T0, T1)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<CpuRoutine> {
            let (v0, v1) = &self.0;
            CpuRoutine::create(builder, v0, v1)
        }
    }

    /// Reference to a deserialized [CpuRoutine].
    #[derive(Copy, Clone)]
    pub struct CpuRoutineRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> CpuRoutineRef<'a> {
        /// Getter for the [`function` field](CpuRoutine#structfield.function).
        #[inline]
        pub fn function(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(0, "CpuRoutine", "function")
        }

        /// Getter for the [`arguments` field](CpuRoutine#structfield.arguments).
        #[inline]
        pub fn arguments(&self) -> ::planus::Result<::core::option::Option<&'a [u8]>> {
            self.0.access(1, "CpuRoutine", "arguments")
        }
    }

    impl<'a> ::core::fmt::Debug for CpuRoutineRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("CpuRoutineRef");
            f.field("function", &self.function());
            if let ::core::option::Option::Some(field_arguments) = self.arguments().transpose() {
                f.field("arguments", &field_arguments);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<CpuRoutineRef<'a>> for CpuRoutine {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: CpuRoutineRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                function: ::core::convert::Into::into(value.function()?),
                arguments: value.arguments()?.map(|v| v.to_vec()),
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for CpuRoutineRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for CpuRoutineRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[CpuRoutineRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<CpuRoutine>> for CpuRoutine {
        type Value = ::planus::Offset<CpuRoutine>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<CpuRoutine>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for CpuRoutineRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| {
                error_kind.with_error_location("[CpuRoutineRef]", "read_as_root", 0)
            })
        }
    }

    /// The table `Routine`
    ///
    /// Generated from these locations:
    /// * Table `Routine` in the file `schema.fbs:44`
    #[derive(
        Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize,
    )]
    pub struct Routine {
        /// The field `kind` in the table `Routine`
        pub kind: u8,
        /// The field `inputs` in the table `Routine`
        pub inputs:
            ::core::option::Option<::planus::alloc::vec::Vec<::planus::alloc::string::String>>,
        /// The field `outputs` in the table `Routine`
        pub outputs:
            ::core::option::Option<::planus::alloc::vec::Vec<::planus::alloc::string::String>>,
        /// The field `tpu` in the table `Routine`
        pub tpu: ::core::option::Option<::planus::alloc::boxed::Box<self::TpuRoutine>>,
        /// The field `cpu` in the table `Routine`
        pub cpu: ::core::option::Option<::planus::alloc::boxed::Box<self::CpuRoutine>>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Routine {
        fn default() -> Self {
            Self {
                kind: 0,
                inputs: ::core::default::Default::default(),
                outputs: ::core::default::Default::default(),
                tpu: ::core::default::Default::default(),
                cpu: ::core::default::Default::default(),
            }
        }
    }

    impl Routine {
        /// Creates a [RoutineBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> RoutineBuilder<()> {
            RoutineBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_kind: impl ::planus::WriteAsDefault<u8, u8>,
            field_inputs: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
            field_outputs: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
            field_tpu: impl ::planus::WriteAsOptional<::planus::Offset<self::TpuRoutine>>,
            field_cpu: impl ::planus::WriteAsOptional<::planus::Offset<self::CpuRoutine>>,
        ) -> ::planus::Offset<Self> {
            let prepared_kind = field_kind.prepare(builder, &0);
            let prepared_inputs = field_inputs.prepare(builder);
            let prepared_outputs = field_outputs.prepare(builder);
            let prepared_tpu = field_tpu.prepare(builder);
            let prepared_cpu = field_cpu.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<14> =
                ::core::default::Default::default();
            if prepared_inputs.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<str>]>>(1);
            }
            if prepared_outputs.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<str>]>>(2);
            }
            if prepared_tpu.is_some() {
                table_writer.write_entry::<::planus::Offset<self::TpuRoutine>>(3);
            }
            if prepared_cpu.is_some() {
                table_writer.write_entry::<::planus::Offset<self::CpuRoutine>>(4);
            }
            if prepared_kind.is_some() {
                table_writer.write_entry::<u8>(0);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_inputs) = prepared_inputs {
                        object_writer.write::<_, _, 4>(&prepared_inputs);
                    }
                    if let ::core::option::Option::Some(prepared_outputs) = prepared_outputs {
                        object_writer.write::<_, _, 4>(&prepared_outputs);
                    }
                    if let ::core::option::Option::Some(prepared_tpu) = prepared_tpu {
                        object_writer.write::<_, _, 4>(&prepared_tpu);
                    }
                    if let ::core::option::Option::Some(prepared_cpu) = prepared_cpu {
                        object_writer.write::<_, _, 4>(&prepared_cpu);
                    }
                    if let ::core::option::Option::Some(prepared_kind) = prepared_kind {
                        object_writer.write::<_, _, 1>(&prepared_kind);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Routine>> for Routine {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Routine> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Routine>> for Routine {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Routine>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Routine> for Routine {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Routine> {
            Routine::create(builder, self.kind, &self.inputs, &self.outputs, &self.tpu, &self.cpu)
        }
    }

    /// Builder for serializing an instance of the [Routine] type.
    ///
    /// Can be created using the [Routine::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct RoutineBuilder<State>(State);

    impl RoutineBuilder<()> {
        /// Setter for the [`kind` field](Routine#structfield.kind).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn kind<T0>(self, value: T0) -> RoutineBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<u8, u8>,
        {
            RoutineBuilder((value,))
        }

        /// Sets the [`kind` field](Routine#structfield.kind) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn kind_as_default(self) -> RoutineBuilder<(::planus::DefaultValue,)> {
            self.kind(::planus::DefaultValue)
        }
    }

    impl<T0> RoutineBuilder<(T0,)> {
        /// Setter for the [`inputs` field](Routine#structfield.inputs).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn inputs<T1>(self, value: T1) -> RoutineBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        {
            let (v0,) = self.0;
            RoutineBuilder((v0, value))
        }

        /// Sets the [`inputs` field](Routine#structfield.inputs) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn inputs_as_null(self) -> RoutineBuilder<(T0, ())> {
            self.inputs(())
        }
    }

    impl<T0, T1> RoutineBuilder<(T0, T1)> {
        /// Setter for the [`outputs` field](Routine#structfield.outputs).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn outputs<T2>(self, value: T2) -> RoutineBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        {
            let (v0, v1) = self.0;
            RoutineBuilder((v0, v1, value))
        }

        /// Sets the [`outputs` field](Routine#structfield.outputs) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn outputs_as_null(self) -> RoutineBuilder<(T0, T1, ())> {
            self.outputs(())
        }
    }

    impl<T0, T1, T2> RoutineBuilder<(T0, T1, T2)> {
        /// Setter for the [`tpu` field](Routine#structfield.tpu).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn tpu<T3>(self, value: T3) -> RoutineBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsOptional<::planus::Offset<self::TpuRoutine>>,
        {
            let (v0, v1, v2) = self.0;
            RoutineBuilder((v0, v1, v2, value))
        }

        /// Sets the [`tpu` field](Routine#structfield.tpu) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn tpu_as_null(self) -> RoutineBuilder<(T0, T1, T2, ())> {
            self.tpu(())
        }
    }

    impl<T0, T1, T2, T3> RoutineBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`cpu` field](Routine#structfield.cpu).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn cpu<T4>(self, value: T4) -> RoutineBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAsOptional<::planus::Offset<self::CpuRoutine>>,
        {
            let (v0, v1, v2, v3) = self.0;
            RoutineBuilder((v0, v1, v2, v3, value))
        }

        /// Sets the [`cpu` field](Routine#structfield.cpu) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn cpu_as_null(self) -> RoutineBuilder<(T0, T1, T2, T3, ())> {
            self.cpu(())
        }
    }

    impl<T0, T1, T2, T3, T4> RoutineBuilder<(T0, T1, T2, T3, T4)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Routine].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Routine>
        where
            Self: ::planus::WriteAsOffset<Routine>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsDefault<u8, u8>,
            T1: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
            T2: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
            T3: ::planus::WriteAsOptional<::planus::Offset<self::TpuRoutine>>,
            T4: ::planus::WriteAsOptional<::planus::Offset<self::CpuRoutine>>,
        > ::planus::WriteAs<::planus::Offset<Routine>> for RoutineBuilder<(T0, T1, T2, T3, T4)>
    {
        type Prepared = ::planus::Offset<Routine>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Routine> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsDefault<u8, u8>,
            T1: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
            T2: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
            T3: ::planus::WriteAsOptional<::planus::Offset<self::TpuRoutine>>,
            T4: ::planus::WriteAsOptional<::planus::Offset<self::CpuRoutine>>,
        > ::planus::WriteAsOptional<::planus::Offset<Routine>>
        for RoutineBuilder<(T0, T1, T2, T3, T4)>
    {
        type Prepared = ::planus::Offset<Routine>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Routine>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAsDefault<u8, u8>,
            T1: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
            T2: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
            T3: ::planus::WriteAsOptional<::planus::Offset<self::TpuRoutine>>,
            T4: ::planus::WriteAsOptional<::planus::Offset<self::CpuRoutine>>,
        > ::planus::WriteAsOffset<Routine> for RoutineBuilder<(T0, T1, T2, T3, T4)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Routine> {
            let (v0, v1, v2, v3, v4) = &self.0;
            Routine::create(builder, v0, v1, v2, v3, v4)
        }
    }

    /// Reference to a deserialized [Routine].
    #[derive(Copy, Clone)]
    pub struct RoutineRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> RoutineRef<'a> {
        /// Getter for the [`kind` field](Routine#structfield.kind).
        #[inline]
        pub fn kind(&self) -> ::planus::Result<u8> {
            ::core::result::Result::Ok(self.0.access(0, "Routine", "kind")?.unwrap_or(0))
        }

        /// Getter for the [`inputs` field](Routine#structfield.inputs).
        #[inline]
        pub fn inputs(
            &self,
        ) -> ::planus::Result<
            ::core::option::Option<
                ::planus::Vector<'a, ::planus::Result<&'a ::core::primitive::str>>,
            >,
        > {
            self.0.access(1, "Routine", "inputs")
        }

        /// Getter for the [`outputs` field](Routine#structfield.outputs).
        #[inline]
        pub fn outputs(
            &self,
        ) -> ::planus::Result<
            ::core::option::Option<
                ::planus::Vector<'a, ::planus::Result<&'a ::core::primitive::str>>,
            >,
        > {
            self.0.access(2, "Routine", "outputs")
        }

        /// Getter for the [`tpu` field](Routine#structfield.tpu).
        #[inline]
        pub fn tpu(&self) -> ::planus::Result<::core::option::Option<self::TpuRoutineRef<'a>>> {
            self.0.access(3, "Routine", "tpu")
        }

        /// Getter for the [`cpu` field](Routine#structfield.cpu).
        #[inline]
        pub fn cpu(&self) -> ::planus::Result<::core::option::Option<self::CpuRoutineRef<'a>>> {
            self.0.access(4, "Routine", "cpu")
        }
    }

    impl<'a> ::core::fmt::Debug for RoutineRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("RoutineRef");
            f.field("kind", &self.kind());
            if let ::core::option::Option::Some(field_inputs) = self.inputs().transpose() {
                f.field("inputs", &field_inputs);
            }
            if let ::core::option::Option::Some(field_outputs) = self.outputs().transpose() {
                f.field("outputs", &field_outputs);
            }
            if let ::core::option::Option::Some(field_tpu) = self.tpu().transpose() {
                f.field("tpu", &field_tpu);
            }
            if let ::core::option::Option::Some(field_cpu) = self.cpu().transpose() {
                f.field("cpu", &field_cpu);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<RoutineRef<'a>> for Routine {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: RoutineRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                kind: ::core::convert::TryInto::try_into(value.kind()?)?,
                inputs: if let ::core::option::Option::Some(inputs) = value.inputs()? {
                    ::core::option::Option::Some(inputs.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                outputs: if let ::core::option::Option::Some(outputs) = value.outputs()? {
                    ::core::option::Option::Some(outputs.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                tpu: if let ::core::option::Option::Some(tpu) = value.tpu()? {
                    ::core::option::Option::Some(::planus::alloc::boxed::Box::new(
                        ::core::convert::TryInto::try_into(tpu)?,
                    ))
                } else {
                    ::core::option::Option::None
                },
                cpu: if let ::core::option::Option::Some(cpu) = value.cpu()? {
                    ::core::option::Option::Some(::planus::alloc::boxed::Box::new(
                        ::core::convert::TryInto::try_into(cpu)?,
                    ))
                } else {
                    ::core::option::Option::None
                },
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for RoutineRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for RoutineRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[RoutineRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Routine>> for Routine {
        type Value = ::planus::Offset<Routine>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Routine>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for RoutineRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| error_kind.with_error_location("[RoutineRef]", "read_as_root", 0))
        }
    }

    /// The table `Program`
    ///
    /// Generated from these locations:
    /// * Table `Program` in the file `schema.fbs:52`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Program {
        /// The field `neuron_size` in the table `Program`
        pub neuron_size: u32,
        /// The field `inputs` in the table `Program`
        pub inputs: ::planus::alloc::vec::Vec<::planus::alloc::string::String>,
        /// The field `outputs` in the table `Program`
        pub outputs: ::planus::alloc::vec::Vec<::planus::alloc::string::String>,
        /// The field `tensors` in the table `Program`
        pub tensors: ::planus::alloc::vec::Vec<self::Tensor>,
        /// The field `routines` in the table `Program`
        pub routines: ::planus::alloc::vec::Vec<self::Routine>,
        /// The field `shared_size` in the table `Program`
        pub shared_size: u32,
        /// The field `private_size` in the table `Program`
        pub private_size: u32,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Program {
        fn default() -> Self {
            Self {
                neuron_size: 0,
                inputs: ::core::default::Default::default(),
                outputs: ::core::default::Default::default(),
                tensors: ::core::default::Default::default(),
                routines: ::core::default::Default::default(),
                shared_size: 0,
                private_size: 0,
            }
        }
    }

    impl Program {
        /// Creates a [ProgramBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> ProgramBuilder<()> {
            ProgramBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_neuron_size: impl ::planus::WriteAsDefault<u32, u32>,
            field_inputs: impl ::planus::WriteAs<::planus::Offset<[::planus::Offset<str>]>>,
            field_outputs: impl ::planus::WriteAs<::planus::Offset<[::planus::Offset<str>]>>,
            field_tensors: impl ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Tensor>]>>,
            field_routines: impl ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Routine>]>>,
            field_shared_size: impl ::planus::WriteAsDefault<u32, u32>,
            field_private_size: impl ::planus::WriteAsDefault<u32, u32>,
        ) -> ::planus::Offset<Self> {
            let prepared_neuron_size = field_neuron_size.prepare(builder, &0);
            let prepared_inputs = field_inputs.prepare(builder);
            let prepared_outputs = field_outputs.prepare(builder);
            let prepared_tensors = field_tensors.prepare(builder);
            let prepared_routines = field_routines.prepare(builder);
            let prepared_shared_size = field_shared_size.prepare(builder, &0);
            let prepared_private_size = field_private_size.prepare(builder, &0);

            let mut table_writer: ::planus::table_writer::TableWriter<20> =
                ::core::default::Default::default();
            if prepared_neuron_size.is_some() {
                table_writer.write_entry::<u32>(1);
            }
            table_writer.write_entry::<::planus::Offset<[::planus::Offset<str>]>>(2);
            table_writer.write_entry::<::planus::Offset<[::planus::Offset<str>]>>(3);
            table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Tensor>]>>(4);
            table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Routine>]>>(5);
            if prepared_shared_size.is_some() {
                table_writer.write_entry::<u32>(6);
            }
            if prepared_private_size.is_some() {
                table_writer.write_entry::<u32>(7);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_neuron_size) = prepared_neuron_size
                    {
                        object_writer.write::<_, _, 4>(&prepared_neuron_size);
                    }
                    object_writer.write::<_, _, 4>(&prepared_inputs);
                    object_writer.write::<_, _, 4>(&prepared_outputs);
                    object_writer.write::<_, _, 4>(&prepared_tensors);
                    object_writer.write::<_, _, 4>(&prepared_routines);
                    if let ::core::option::Option::Some(prepared_shared_size) = prepared_shared_size
                    {
                        object_writer.write::<_, _, 4>(&prepared_shared_size);
                    }
                    if let ::core::option::Option::Some(prepared_private_size) =
                        prepared_private_size
                    {
                        object_writer.write::<_, _, 4>(&prepared_private_size);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Program>> for Program {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Program> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Program>> for Program {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Program>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Program> for Program {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Program> {
            Program::create(
                builder,
                self.neuron_size,
                &self.inputs,
                &self.outputs,
                &self.tensors,
                &self.routines,
                self.shared_size,
                self.private_size,
            )
        }
    }

    /// Builder for serializing an instance of the [Program] type.
    ///
    /// Can be created using the [Program::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct ProgramBuilder<State>(State);

    impl ProgramBuilder<()> {
        /// Setter for the [`neuron_size` field](Program#structfield.neuron_size).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn neuron_size<T0>(self, value: T0) -> ProgramBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<u32, u32>,
        {
            ProgramBuilder((value,))
        }

        /// Sets the [`neuron_size` field](Program#structfield.neuron_size) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn neuron_size_as_default(self) -> ProgramBuilder<(::planus::DefaultValue,)> {
            self.neuron_size(::planus::DefaultValue)
        }
    }

    impl<T0> ProgramBuilder<(T0,)> {
        /// Setter for the [`inputs` field](Program#structfield.inputs).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn inputs<T1>(self, value: T1) -> ProgramBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAs<::planus::Offset<[::planus::Offset<str>]>>,
        {
            let (v0,) = self.0;
            ProgramBuilder((v0, value))
        }
    }

    impl<T0, T1> ProgramBuilder<(T0, T1)> {
        /// Setter for the [`outputs` field](Program#structfield.outputs).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn outputs<T2>(self, value: T2) -> ProgramBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAs<::planus::Offset<[::planus::Offset<str>]>>,
        {
            let (v0, v1) = self.0;
            ProgramBuilder((v0, v1, value))
        }
    }

    impl<T0, T1, T2> ProgramBuilder<(T0, T1, T2)> {
        /// Setter for the [`tensors` field](Program#structfield.tensors).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn tensors<T3>(self, value: T3) -> ProgramBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Tensor>]>>,
        {
            let (v0, v1, v2) = self.0;
            ProgramBuilder((v0, v1, v2, value))
        }
    }

    impl<T0, T1, T2, T3> ProgramBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`routines` field](Program#structfield.routines).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn routines<T4>(self, value: T4) -> ProgramBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Routine>]>>,
        {
            let (v0, v1, v2, v3) = self.0;
            ProgramBuilder((v0, v1, v2, v3, value))
        }
    }

    impl<T0, T1, T2, T3, T4> ProgramBuilder<(T0, T1, T2, T3, T4)> {
        /// Setter for the [`shared_size` field](Program#structfield.shared_size).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn shared_size<T5>(self, value: T5) -> ProgramBuilder<(T0, T1, T2, T3, T4, T5)>
        where
            T5: ::planus::WriteAsDefault<u32, u32>,
        {
            let (v0, v1, v2, v3, v4) = self.0;
            ProgramBuilder((v0, v1, v2, v3, v4, value))
        }

        /// Sets the [`shared_size` field](Program#structfield.shared_size) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn shared_size_as_default(
            self,
        ) -> ProgramBuilder<(T0, T1, T2, T3, T4, ::planus::DefaultValue)> {
            self.shared_size(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5> ProgramBuilder<(T0, T1, T2, T3, T4, T5)> {
        /// Setter for the [`private_size` field](Program#structfield.private_size).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn private_size<T6>(self, value: T6) -> ProgramBuilder<(T0, T1, T2, T3, T4, T5, T6)>
        where
            T6: ::planus::WriteAsDefault<u32, u32>,
        {
            let (v0, v1, v2, v3, v4, v5) = self.0;
            ProgramBuilder((v0, v1, v2, v3, v4, v5, value))
        }

        /// Sets the [`private_size` field](Program#structfield.private_size) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn private_size_as_default(
            self,
        ) -> ProgramBuilder<(T0, T1, T2, T3, T4, T5, ::planus::DefaultValue)> {
            self.private_size(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6> ProgramBuilder<(T0, T1, T2, T3, T4, T5, T6)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Program].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Program>
        where
            Self: ::planus::WriteAsOffset<Program>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsDefault<u32, u32>,
            T1: ::planus::WriteAs<::planus::Offset<[::planus::Offset<str>]>>,
            T2: ::planus::WriteAs<::planus::Offset<[::planus::Offset<str>]>>,
            T3: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Tensor>]>>,
            T4: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Routine>]>>,
            T5: ::planus::WriteAsDefault<u32, u32>,
            T6: ::planus::WriteAsDefault<u32, u32>,
        > ::planus::WriteAs<::planus::Offset<Program>>
        for ProgramBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        type Prepared = ::planus::Offset<Program>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Program> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsDefault<u32, u32>,
            T1: ::planus::WriteAs<::planus::Offset<[::planus::Offset<str>]>>,
            T2: ::planus::WriteAs<::planus::Offset<[::planus::Offset<str>]>>,
            T3: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Tensor>]>>,
            T4: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Routine>]>>,
            T5: ::planus::WriteAsDefault<u32, u32>,
            T6: ::planus::WriteAsDefault<u32, u32>,
        > ::planus::WriteAsOptional<::planus::Offset<Program>>
        for ProgramBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        type Prepared = ::planus::Offset<Program>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Program>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAsDefault<u32, u32>,
            T1: ::planus::WriteAs<::planus::Offset<[::planus::Offset<str>]>>,
            T2: ::planus::WriteAs<::planus::Offset<[::planus::Offset<str>]>>,
            T3: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Tensor>]>>,
            T4: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Routine>]>>,
            T5: ::planus::WriteAsDefault<u32, u32>,
            T6: ::planus::WriteAsDefault<u32, u32>,
        > ::planus::WriteAsOffset<Program> for ProgramBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Program> {
            let (v0, v1, v2, v3, v4, v5, v6) = &self.0;
            Program::create(builder, v0, v1, v2, v3, v4, v5, v6)
        }
    }

    /// Reference to a deserialized [Program].
    #[derive(Copy, Clone)]
    pub struct ProgramRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> ProgramRef<'a> {
        /// Getter for the [`neuron_size` field](Program#structfield.neuron_size).
        #[inline]
        pub fn neuron_size(&self) -> ::planus::Result<u32> {
            ::core::result::Result::Ok(self.0.access(1, "Program", "neuron_size")?.unwrap_or(0))
        }

        /// Getter for the [`inputs` field](Program#structfield.inputs).
        #[inline]
        pub fn inputs(
            &self,
        ) -> ::planus::Result<::planus::Vector<'a, ::planus::Result<&'a ::core::primitive::str>>>
        {
            self.0.access_required(2, "Program", "inputs")
        }

        /// Getter for the [`outputs` field](Program#structfield.outputs).
        #[inline]
        pub fn outputs(
            &self,
        ) -> ::planus::Result<::planus::Vector<'a, ::planus::Result<&'a ::core::primitive::str>>>
        {
            self.0.access_required(3, "Program", "outputs")
        }

        /// Getter for the [`tensors` field](Program#structfield.tensors).
        #[inline]
        pub fn tensors(
            &self,
        ) -> ::planus::Result<::planus::Vector<'a, ::planus::Result<self::TensorRef<'a>>>> {
            self.0.access_required(4, "Program", "tensors")
        }

        /// Getter for the [`routines` field](Program#structfield.routines).
        #[inline]
        pub fn routines(
            &self,
        ) -> ::planus::Result<::planus::Vector<'a, ::planus::Result<self::RoutineRef<'a>>>>
        {
            self.0.access_required(5, "Program", "routines")
        }

        /// Getter for the [`shared_size` field](Program#structfield.shared_size).
        #[inline]
        pub fn shared_size(&self) -> ::planus::Result<u32> {
            ::core::result::Result::Ok(self.0.access(6, "Program", "shared_size")?.unwrap_or(0))
        }

        /// Getter for the [`private_size` field](Program#structfield.private_size).
        #[inline]
        pub fn private_size(&self) -> ::planus::Result<u32> {
            ::core::result::Result::Ok(self.0.access(7, "Program", "private_size")?.unwrap_or(0))
        }
    }

    impl<'a> ::core::fmt::Debug for ProgramRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("ProgramRef");
            f.field("neuron_size", &self.neuron_size());
            f.field("inputs", &self.inputs());
            f.field("outputs", &self.outputs());
            f.field("tensors", &self.tensors());
            f.field("routines", &self.routines());
            f.field("shared_size", &self.shared_size());
            f.field("private_size", &self.private_size());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<ProgramRef<'a>> for Program {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: ProgramRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                neuron_size: ::core::convert::TryInto::try_into(value.neuron_size()?)?,
                inputs: value.inputs()?.to_vec_result()?,
                outputs: value.outputs()?.to_vec_result()?,
                tensors: value.tensors()?.to_vec_result()?,
                routines: value.routines()?.to_vec_result()?,
                shared_size: ::core::convert::TryInto::try_into(value.shared_size()?)?,
                private_size: ::core::convert::TryInto::try_into(value.private_size()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for ProgramRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for ProgramRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[ProgramRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Program>> for Program {
        type Value = ::planus::Offset<Program>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Program>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for ProgramRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| error_kind.with_error_location("[ProgramRef]", "read_as_root", 0))
        }
    }

    /// The table `Section`
    ///
    /// Generated from these locations:
    /// * Table `Section` in the file `schema.fbs:63`
    #[derive(
        Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize,
    )]
    pub struct Section {
        /// The field `kind` in the table `Section`
        pub kind: u8,
        /// The field `name` in the table `Section`
        pub name: ::planus::alloc::string::String,
        /// The field `size` in the table `Section`
        pub size: u32,
        /// The field `offset` in the table `Section`
        pub offset: u32,
        /// The field `encrypted` in the table `Section`
        pub encrypted: bool,
        /// The field `compressed` in the table `Section`
        pub compressed: bool,
        /// The field `expanded_size` in the table `Section`
        pub expanded_size: u32,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Section {
        fn default() -> Self {
            Self {
                kind: 0,
                name: ::core::default::Default::default(),
                size: 0,
                offset: 0,
                encrypted: false,
                compressed: false,
                expanded_size: 0,
            }
        }
    }

    impl Section {
        /// Creates a [SectionBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> SectionBuilder<()> {
            SectionBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_kind: impl ::planus::WriteAsDefault<u8, u8>,
            field_name: impl ::planus::WriteAs<::planus::Offset<str>>,
            field_size: impl ::planus::WriteAsDefault<u32, u32>,
            field_offset: impl ::planus::WriteAsDefault<u32, u32>,
            field_encrypted: impl ::planus::WriteAsDefault<bool, bool>,
            field_compressed: impl ::planus::WriteAsDefault<bool, bool>,
            field_expanded_size: impl ::planus::WriteAsDefault<u32, u32>,
        ) -> ::planus::Offset<Self> {
            let prepared_kind = field_kind.prepare(builder, &0);
            let prepared_name = field_name.prepare(builder);
            let prepared_size = field_size.prepare(builder, &0);
            let prepared_offset = field_offset.prepare(builder, &0);
            let prepared_encrypted = field_encrypted.prepare(builder, &false);
            let prepared_compressed = field_compressed.prepare(builder, &false);
            let prepared_expanded_size = field_expanded_size.prepare(builder, &0);

            let mut table_writer: ::planus::table_writer::TableWriter<18> =
                ::core::default::Default::default();
            table_writer.write_entry::<::planus::Offset<str>>(1);
            if prepared_size.is_some() {
                table_writer.write_entry::<u32>(2);
            }
            if prepared_offset.is_some() {
                table_writer.write_entry::<u32>(3);
            }
            if prepared_expanded_size.is_some() {
                table_writer.write_entry::<u32>(6);
            }
            if prepared_kind.is_some() {
                table_writer.write_entry::<u8>(0);
            }
            if prepared_encrypted.is_some() {
                table_writer.write_entry::<bool>(4);
            }
            if prepared_compressed.is_some() {
                table_writer.write_entry::<bool>(5);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    object_writer.write::<_, _, 4>(&prepared_name);
                    if let ::core::option::Option::Some(prepared_size) = prepared_size {
                        object_writer.write::<_, _, 4>(&prepared_size);
                    }
                    if let ::core::option::Option::Some(prepared_offset) = prepared_offset {
                        object_writer.write::<_, _, 4>(&prepared_offset);
                    }
                    if let ::core::option::Option::Some(prepared_expanded_size) =
                        prepared_expanded_size
                    {
                        object_writer.write::<_, _, 4>(&prepared_expanded_size);
                    }
                    if let ::core::option::Option::Some(prepared_kind) = prepared_kind {
                        object_writer.write::<_, _, 1>(&prepared_kind);
                    }
                    if let ::core::option::Option::Some(prepared_encrypted) = prepared_encrypted {
                        object_writer.write::<_, _, 1>(&prepared_encrypted);
                    }
                    if let ::core::option::Option::Some(prepared_compressed) = prepared_compressed {
                        object_writer.write::<_, _, 1>(&prepared_compressed);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Section>> for Section {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Section> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Section>> for Section {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Section>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Section> for Section {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Section> {
            Section::create(
                builder,
                self.kind,
                &self.name,
                self.size,
                self.offset,
                self.encrypted,
                self.compressed,
                self.expanded_size,
            )
        }
    }

    /// Builder for serializing an instance of the [Section] type.
    ///
    /// Can be created using the [Section::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct SectionBuilder<State>(State);

    impl SectionBuilder<()> {
        /// Setter for the [`kind` field](Section#structfield.kind).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn kind<T0>(self, value: T0) -> SectionBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<u8, u8>,
        {
            SectionBuilder((value,))
        }

        /// Sets the [`kind` field](Section#structfield.kind) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn kind_as_default(self) -> SectionBuilder<(::planus::DefaultValue,)> {
            self.kind(::planus::DefaultValue)
        }
    }

    impl<T0> SectionBuilder<(T0,)> {
        /// Setter for the [`name` field](Section#structfield.name).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name<T1>(self, value: T1) -> SectionBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAs<::planus::Offset<str>>,
        {
            let (v0,) = self.0;
            SectionBuilder((v0, value))
        }
    }

    impl<T0, T1> SectionBuilder<(T0, T1)> {
        /// Setter for the [`size` field](Section#structfield.size).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn size<T2>(self, value: T2) -> SectionBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsDefault<u32, u32>,
        {
            let (v0, v1) = self.0;
            SectionBuilder((v0, v1, value))
        }

        /// Sets the [`size` field](Section#structfield.size) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn size_as_default(self) -> SectionBuilder<(T0, T1, ::planus::DefaultValue)> {
            self.size(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2> SectionBuilder<(T0, T1, T2)> {
        /// Setter for the [`offset` field](Section#structfield.offset).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn offset<T3>(self, value: T3) -> SectionBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsDefault<u32, u32>,
        {
            let (v0, v1, v2) = self.0;
            SectionBuilder((v0, v1, v2, value))
        }

        /// Sets the [`offset` field](Section#structfield.offset) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn offset_as_default(self) -> SectionBuilder<(T0, T1, T2, ::planus::DefaultValue)> {
            self.offset(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3> SectionBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`encrypted` field](Section#structfield.encrypted).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn encrypted<T4>(self, value: T4) -> SectionBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0, v1, v2, v3) = self.0;
            SectionBuilder((v0, v1, v2, v3, value))
        }

        /// Sets the [`encrypted` field](Section#structfield.encrypted) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn encrypted_as_default(
            self,
        ) -> SectionBuilder<(T0, T1, T2, T3, ::planus::DefaultValue)> {
            self.encrypted(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4> SectionBuilder<(T0, T1, T2, T3, T4)> {
        /// Setter for the [`compressed` field](Section#structfield.compressed).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn compressed<T5>(self, value: T5) -> SectionBuilder<(T0, T1, T2, T3, T4, T5)>
        where
            T5: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0, v1, v2, v3, v4) = self.0;
            SectionBuilder((v0, v1, v2, v3, v4, value))
        }

        /// Sets the [`compressed` field](Section#structfield.compressed) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn compressed_as_default(
            self,
        ) -> SectionBuilder<(T0, T1, T2, T3, T4, ::planus::DefaultValue)> {
            self.compressed(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5> SectionBuilder<(T0, T1, T2, T3, T4, T5)> {
        /// Setter for the [`expanded_size` field](Section#structfield.expanded_size).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn expanded_size<T6>(self, value: T6) -> SectionBuilder<(T0, T1, T2, T3, T4, T5, T6)>
        where
            T6: ::planus::WriteAsDefault<u32, u32>,
        {
            let (v0, v1, v2, v3, v4, v5) = self.0;
            SectionBuilder((v0, v1, v2, v3, v4, v5, value))
        }

        /// Sets the [`expanded_size` field](Section#structfield.expanded_size) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn expanded_size_as_default(
            self,
        ) -> SectionBuilder<(T0, T1, T2, T3, T4, T5, ::planus::DefaultValue)> {
            self.expanded_size(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6> SectionBuilder<(T0, T1, T2, T3, T4, T5, T6)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Section].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Section>
        where
            Self: ::planus::WriteAsOffset<Section>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsDefault<u8, u8>,
            T1: ::planus::WriteAs<::planus::Offset<str>>,
            T2: ::planus::WriteAsDefault<u32, u32>,
            T3: ::planus::WriteAsDefault<u32, u32>,
            T4: ::planus::WriteAsDefault<bool, bool>,
            T5: ::planus::WriteAsDefault<bool, bool>,
            T6: ::planus::WriteAsDefault<u32, u32>,
        > ::planus::WriteAs<::planus::Offset<Section>>
        for SectionBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        type Prepared = ::planus::Offset<Section>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Section> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsDefault<u8, u8>,
            T1: ::planus::WriteAs<::planus::Offset<str>>,
            T2: ::planus::WriteAsDefault<u32, u32>,
            T3: ::planus::WriteAsDefault<u32, u32>,
            T4: ::planus::WriteAsDefault<bool, bool>,
            T5: ::planus::WriteAsDefault<bool, bool>,
            T6: ::planus::WriteAsDefault<u32, u32>,
        > ::planus::WriteAsOptional<::planus::Offset<Section>>
        for SectionBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        type Prepared = ::planus::Offset<Section>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Section>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAsDefault<u8, u8>,
            T1: ::planus::WriteAs<::planus::Offset<str>>,
            T2: ::planus::WriteAsDefault<u32, u32>,
            T3: ::planus::WriteAsDefault<u32, u32>,
            T4: ::planus::WriteAsDefault<bool, bool>,
            T5: ::planus::WriteAsDefault<bool, bool>,
            T6: ::planus::WriteAsDefault<u32, u32>,
        > ::planus::WriteAsOffset<Section> for SectionBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Section> {
            let (v0, v1, v2, v3, v4, v5, v6) = &self.0;
            Section::create(builder, v0, v1, v2, v3, v4, v5, v6)
        }
    }

    /// Reference to a deserialized [Section].
    #[derive(Copy, Clone)]
    pub struct SectionRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> SectionRef<'a> {
        /// Getter for the [`kind` field](Section#structfield.kind).
        #[inline]
        pub fn kind(&self) -> ::planus::Result<u8> {
            ::core::result::Result::Ok(self.0.access(0, "Section", "kind")?.unwrap_or(0))
        }

        /// Getter for the [`name` field](Section#structfield.name).
        #[inline]
        pub fn name(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(1, "Section", "name")
        }

        /// Getter for the [`size` field](Section#structfield.size).
        #[inline]
        pub fn size(&self) -> ::planus::Result<u32> {
            ::core::result::Result::Ok(self.0.access(2, "Section", "size")?.unwrap_or(0))
        }

        /// Getter for the [`offset` field](Section#structfield.offset).
        #[inline]
        pub fn offset(&self) -> ::planus::Result<u32> {
            ::core::result::Result::Ok(self.0.access(3, "Section", "offset")?.unwrap_or(0))
        }

        /// Getter for the [`encrypted` field](Section#structfield.encrypted).
        #[inline]
        pub fn encrypted(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(4, "Section", "encrypted")?.unwrap_or(false))
        }

        /// Getter for the [`compressed` field](Section#structfield.compressed).
        #[inline]
        pub fn compressed(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(5, "Section", "compressed")?.unwrap_or(false))
        }

        /// Getter for the [`expanded_size` field](Section#structfield.expanded_size).
        #[inline]
        pub fn expanded_size(&self) -> ::planus::Result<u32> {
            ::core::result::Result::Ok(self.0.access(6, "Section", "expanded_size")?.unwrap_or(0))
        }
    }

    impl<'a> ::core::fmt::Debug for SectionRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("SectionRef");
            f.field("kind", &self.kind());
            f.field("name", &self.name());
            f.field("size", &self.size());
            f.field("offset", &self.offset());
            f.field("encrypted", &self.encrypted());
            f.field("compressed", &self.compressed());
            f.field("expanded_size", &self.expanded_size());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<SectionRef<'a>> for Section {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: SectionRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                kind: ::core::convert::TryInto::try_into(value.kind()?)?,
                name: ::core::convert::Into::into(value.name()?),
                size: ::core::convert::TryInto::try_into(value.size()?)?,
                offset: ::core::convert::TryInto::try_into(value.offset()?)?,
                encrypted: ::core::convert::TryInto::try_into(value.encrypted()?)?,
                compressed: ::core::convert::TryInto::try_into(value.compressed()?)?,
                expanded_size: ::core::convert::TryInto::try_into(value.expanded_size()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for SectionRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for SectionRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[SectionRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Section>> for Section {
        type Value = ::planus::Offset<Section>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Section>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for SectionRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| error_kind.with_error_location("[SectionRef]", "read_as_root", 0))
        }
    }

    /// The table `Model`
    ///
    /// Generated from these locations:
    /// * Table `Model` in the file `schema.fbs:73`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Model {
        /// The field `version` in the table `Model`
        pub version: ::core::option::Option<self::Version>,
        /// The field `name` in the table `Model`
        pub name: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `built` in the table `Model`
        pub built: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `weights` in the table `Model`
        pub weights: ::core::option::Option<::planus::alloc::vec::Vec<self::Weight>>,
        /// The field `programs` in the table `Model`
        pub programs: ::planus::alloc::vec::Vec<self::Program>,
        /// The field `sections` in the table `Model`
        pub sections: ::planus::alloc::vec::Vec<self::Section>,
        /// The field `compiler` in the table `Model`
        pub compiler: ::core::option::Option<::planus::alloc::string::String>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Model {
        fn default() -> Self {
            Self {
                version: ::core::default::Default::default(),
                name: ::core::default::Default::default(),
                built: ::core::default::Default::default(),
                weights: ::core::default::Default::default(),
                programs: ::core::default::Default::default(),
                sections: ::core::default::Default::default(),
                compiler: ::core::default::Default::default(),
            }
        }
    }

    impl Model {
        /// Creates a [ModelBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> ModelBuilder<()> {
            ModelBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_version: impl ::planus::WriteAsOptional<self::Version>,
            field_name: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_built: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_weights: impl ::planus::WriteAsOptional<
                ::planus::Offset<[::planus::Offset<self::Weight>]>,
            >,
            field_programs: impl ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Program>]>>,
            field_sections: impl ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Section>]>>,
            field_compiler: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        ) -> ::planus::Offset<Self> {
            let prepared_version = field_version.prepare(builder);
            let prepared_name = field_name.prepare(builder);
            let prepared_built = field_built.prepare(builder);
            let prepared_weights = field_weights.prepare(builder);
            let prepared_programs = field_programs.prepare(builder);
            let prepared_sections = field_sections.prepare(builder);
            let prepared_compiler = field_compiler.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<24> =
                ::core::default::Default::default();
            if prepared_name.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(1);
            }
            if prepared_built.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(2);
            }
            if prepared_weights.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Weight>]>>(5);
            }
            table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Program>]>>(6);
            table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Section>]>>(7);
            if prepared_compiler.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(9);
            }
            if prepared_version.is_some() {
                table_writer.write_entry::<self::Version>(0);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_name) = prepared_name {
                        object_writer.write::<_, _, 4>(&prepared_name);
                    }
                    if let ::core::option::Option::Some(prepared_built) = prepared_built {
                        object_writer.write::<_, _, 4>(&prepared_built);
                    }
                    if let ::core::option::Option::Some(prepared_weights) = prepared_weights {
                        object_writer.write::<_, _, 4>(&prepared_weights);
                    }
                    object_writer.write::<_, _, 4>(&prepared_programs);
                    object_writer.write::<_, _, 4>(&prepared_sections);
                    if let ::core::option::Option::Some(prepared_compiler) = prepared_compiler {
                        object_writer.write::<_, _, 4>(&prepared_compiler);
                    }
                    if let ::core::option::Option::Some(prepared_version) = prepared_version {
                        object_writer.write::<_, _, 3>(&prepared_version);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Model>> for Model {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Model> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Model>> for Model {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Model>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Model> for Model {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Model> {
            Model::create(
                builder,
                self.version,
                &self.name,
                &self.built,
                &self.weights,
                &self.programs,
                &self.sections,
                &self.compiler,
            )
        }
    }

    /// Builder for serializing an instance of the [Model] type.
    ///
    /// Can be created using the [Model::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct ModelBuilder<State>(State);

    impl ModelBuilder<()> {
        /// Setter for the [`version` field](Model#structfield.version).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn version<T0>(self, value: T0) -> ModelBuilder<(T0,)>
        where
            T0: ::planus::WriteAsOptional<self::Version>,
        {
            ModelBuilder((value,))
        }

        /// Sets the [`version` field](Model#structfield.version) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn version_as_null(self) -> ModelBuilder<((),)> {
            self.version(())
        }
    }

    impl<T0> ModelBuilder<(T0,)> {
        /// Setter for the [`name` field](Model#structfield.name).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name<T1>(self, value: T1) -> ModelBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0,) = self.0;
            ModelBuilder((v0, value))
        }

        /// Sets the [`name` field](Model#structfield.name) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name_as_null(self) -> ModelBuilder<(T0, ())> {
            self.name(())
        }
    }

    impl<T0, T1> ModelBuilder<(T0, T1)> {
        /// Setter for the [`built` field](Model#structfield.built).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn built<T2>(self, value: T2) -> ModelBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0, v1) = self.0;
            ModelBuilder((v0, v1, value))
        }

        /// Sets the [`built` field](Model#structfield.built) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn built_as_null(self) -> ModelBuilder<(T0, T1, ())> {
            self.built(())
        }
    }

    impl<T0, T1, T2> ModelBuilder<(T0, T1, T2)> {
        /// Setter for the [`weights` field](Model#structfield.weights).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn weights<T3>(self, value: T3) -> ModelBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Weight>]>>,
        {
            let (v0, v1, v2) = self.0;
            ModelBuilder((v0, v1, v2, value))
        }

        /// Sets the [`weights` field](Model#structfield.weights) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn weights_as_null(self) -> ModelBuilder<(T0, T1, T2, ())> {
            self.weights(())
        }
    }

    impl<T0, T1, T2, T3> ModelBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`programs` field](Model#structfield.programs).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn programs<T4>(self, value: T4) -> ModelBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Program>]>>,
        {
            let (v0, v1, v2, v3) = self.0;
            ModelBuilder((v0, v1, v2, v3, value))
        }
    }

    impl<T0, T1, T2, T3, T4> ModelBuilder<(T0, T1, T2, T3, T4)> {
        /// Setter for the [`sections` field](Model#structfield.sections).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn sections<T5>(self, value: T5) -> ModelBuilder<(T0, T1, T2, T3, T4, T5)>
        where
            T5: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Section>]>>,
        {
            let (v0, v1, v2, v3, v4) = self.0;
            ModelBuilder((v0, v1, v2, v3, v4, value))
        }
    }

    impl<T0, T1, T2, T3, T4, T5> ModelBuilder<(T0, T1, T2, T3, T4, T5)> {
        /// Setter for the [`compiler` field](Model#structfield.compiler).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn compiler<T6>(self, value: T6) -> ModelBuilder<(T0, T1, T2, T3, T4, T5, T6)>
        where
            T6: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0, v1, v2, v3, v4, v5) = self.0;
            ModelBuilder((v0, v1, v2, v3, v4, v5, value))
        }

        /// Sets the [`compiler` field](Model#structfield.compiler) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn compiler_as_null(self) -> ModelBuilder<(T0, T1, T2, T3, T4, T5, ())> {
            self.compiler(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6> ModelBuilder<(T0, T1, T2, T3, T4, T5, T6)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Model].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Model>
        where
            Self: ::planus::WriteAsOffset<Model>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsOptional<self::Version>,
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T3: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Weight>]>>,
            T4: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Program>]>>,
            T5: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Section>]>>,
            T6: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        > ::planus::WriteAs<::planus::Offset<Model>>
        for ModelBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        type Prepared = ::planus::Offset<Model>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Model> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsOptional<self::Version>,
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T3: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Weight>]>>,
            T4: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Program>]>>,
            T5: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Section>]>>,
            T6: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        > ::planus::WriteAsOptional<::planus::Offset<Model>>
        for ModelBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        type Prepared = ::planus::Offset<Model>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Model>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAsOptional<self::Version>,
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            T3: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Weight>]>>,
            T4: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Program>]>>,
            T5: ::planus::WriteAs<::planus::Offset<[::planus::Offset<self::Section>]>>,
            T6: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        > ::planus::WriteAsOffset<Model> for ModelBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Model> {
            let (v0, v1, v2, v3, v4, v5, v6) = &self.0;
            Model::create(builder, v0, v1, v2, v3, v4, v5, v6)
        }
    }

    /// Reference to a deserialized [Model].
    #[derive(Copy, Clone)]
    pub struct ModelRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> ModelRef<'a> {
        /// Getter for the [`version` field](Model#structfield.version).
        #[inline]
        pub fn version(&self) -> ::planus::Result<::core::option::Option<self::VersionRef<'a>>> {
            self.0.access(0, "Model", "version")
        }

        /// Getter for the [`name` field](Model#structfield.name).
        #[inline]
        pub fn name(&self) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(1, "Model", "name")
        }

        /// Getter for the [`built` field](Model#structfield.built).
        #[inline]
        pub fn built(
            &self,
        ) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(2, "Model", "built")
        }

        /// Getter for the [`weights` field](Model#structfield.weights).
        #[inline]
        pub fn weights(
            &self,
        ) -> ::planus::Result<
            ::core::option::Option<::planus::Vector<'a, ::planus::Result<self::WeightRef<'a>>>>,
        > {
            self.0.access(5, "Model", "weights")
        }

        /// Getter for the [`programs` field](Model#structfield.programs).
        #[inline]
        pub fn programs(
            &self,
        ) -> ::planus::Result<::planus::Vector<'a, ::planus::Result<self::ProgramRef<'a>>>>
        {
            self.0.access_required(6, "Model", "programs")
        }

        /// Getter for the [`sections` field](Model#structfield.sections).
        #[inline]
        pub fn sections(
            &self,
        ) -> ::planus::Result<::planus::Vector<'a, ::planus::Result<self::SectionRef<'a>>>>
        {
            self.0.access_required(7, "Model", "sections")
        }

        /// Getter for the [`compiler` field](Model#structfield.compiler).
        #[inline]
        pub fn compiler(
            &self,
        ) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(9, "Model", "compiler")
        }
    }

    impl<'a> ::core::fmt::Debug for ModelRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("ModelRef");
            if let ::core::option::Option::Some(field_version) = self.version().transpose() {
                f.field("version", &field_version);
            }
            if let ::core::option::Option::Some(field_name) = self.name().transpose() {
                f.field("name", &field_name);
            }
            if let ::core::option::Option::Some(field_built) = self.built().transpose() {
                f.field("built", &field_built);
            }
            if let ::core::option::Option::Some(field_weights) = self.weights().transpose() {
                f.field("weights", &field_weights);
            }
            f.field("programs", &self.programs());
            f.field("sections", &self.sections());
            if let ::core::option::Option::Some(field_compiler) = self.compiler().transpose() {
                f.field("compiler", &field_compiler);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<ModelRef<'a>> for Model {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: ModelRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                version: value.version()?.map(::core::convert::Into::into),
                name: value.name()?.map(::core::convert::Into::into),
                built: value.built()?.map(::core::convert::Into::into),
                weights: if let ::core::option::Option::Some(weights) = value.weights()? {
                    ::core::option::Option::Some(weights.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                programs: value.programs()?.to_vec_result()?,
                sections: value.sections()?.to_vec_result()?,
                compiler: value.compiler()?.map(::core::convert::Into::into),
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for ModelRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for ModelRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[ModelRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Model>> for Model {
        type Value = ::planus::Offset<Model>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Model>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for ModelRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| error_kind.with_error_location("[ModelRef]", "read_as_root", 0))
        }
    }

    /// The table `FloatArgument`
    ///
    /// Generated from these locations:
    /// * Table `FloatArgument` in the file `schema.fbs:88`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct FloatArgument {
        /// The field `key` in the table `FloatArgument`
        pub key: ::planus::alloc::string::String,
        /// The field `value` in the table `FloatArgument`
        pub value: f32,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for FloatArgument {
        fn default() -> Self {
            Self { key: ::core::default::Default::default(), value: 0.0 }
        }
    }

    impl FloatArgument {
        /// Creates a [FloatArgumentBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> FloatArgumentBuilder<()> {
            FloatArgumentBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_key: impl ::planus::WriteAs<::planus::Offset<str>>,
            field_value: impl ::planus::WriteAsDefault<f32, f32>,
        ) -> ::planus::Offset<Self> {
            let prepared_key = field_key.prepare(builder);
            let prepared_value = field_value.prepare(builder, &0.0);

            let mut table_writer: ::planus::table_writer::TableWriter<8> =
                ::core::default::Default::default();
            table_writer.write_entry::<::planus::Offset<str>>(0);
            if prepared_value.is_some() {
                table_writer.write_entry::<f32>(1);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    object_writer.write::<_, _, 4>(&prepared_key);
                    if let ::core::option::Option::Some(prepared_value) = prepared_value {
                        object_writer.write::<_, _, 4>(&prepared_value);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<FloatArgument>> for FloatArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<FloatArgument>> for FloatArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<FloatArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<FloatArgument> for FloatArgument {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatArgument> {
            FloatArgument::create(builder, &self.key, self.value)
        }
    }

    /// Builder for serializing an instance of the [FloatArgument] type.
    ///
    /// Can be created using the [FloatArgument::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct FloatArgumentBuilder<State>(State);

    impl FloatArgumentBuilder<()> {
        /// Setter for the [`key` field](FloatArgument#structfield.key).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn key<T0>(self, value: T0) -> FloatArgumentBuilder<(T0,)>
        where
            T0: ::planus::WriteAs<::planus::Offset<str>>,
        {
            FloatArgumentBuilder((value,))
        }
    }

    impl<T0> FloatArgumentBuilder<(T0,)> {
        /// Setter for the [`value` field](FloatArgument#structfield.value).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value<T1>(self, value: T1) -> FloatArgumentBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsDefault<f32, f32>,
        {
            let (v0,) = self.0;
            FloatArgumentBuilder((v0, value))
        }

        /// Sets the [`value` field](FloatArgument#structfield.value) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value_as_default(self) -> FloatArgumentBuilder<(T0, ::planus::DefaultValue)> {
            self.value(::planus::DefaultValue)
        }
    }

    impl<T0, T1> FloatArgumentBuilder<(T0, T1)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [FloatArgument].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatArgument>
        where
            Self: ::planus::WriteAsOffset<FloatArgument>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<T0: ::planus::WriteAs<::planus::Offset<str>>, T1: ::planus::WriteAsDefault<f32, f32>>
        ::planus::WriteAs<::planus::Offset<FloatArgument>> for FloatArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<FloatArgument>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<T0: ::planus::WriteAs<::planus::Offset<str>>, T1: ::planus::WriteAsDefault<f32, f32>>
        ::planus::WriteAsOptional<::planus::Offset<FloatArgument>>
        for FloatArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<FloatArgument>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<FloatArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<T0: ::planus::WriteAs<::planus::Offset<str>>, T1: ::planus::WriteAsDefault<f32, f32>>
        ::planus::WriteAsOffset<FloatArgument> for FloatArgumentBuilder<(T0, T1)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatArgument> {
            let (v0, v1) = &self.0;
            FloatArgument::create(builder, v0, v1)
        }
    }

    /// Reference to a deserialized [FloatArgument].
    #[derive(Copy, Clone)]
    pub struct FloatArgumentRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> FloatArgumentRef<'a> {
        /// Getter for the [`key` field](FloatArgument#structfield.key).
        #[inline]
        pub fn key(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(0, "FloatArgument", "key")
        }

        /// Getter for the [`value` field](FloatArgument#structfield.value).
        #[inline]
        pub fn value(&self) -> ::planus::Result<f32> {
            ::core::result::Result::Ok(self.0.access(1, "FloatArgument", "value")?.unwrap_or(0.0))
        }
    }

    impl<'a> ::core::fmt::Debug for FloatArgumentRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("FloatArgumentRef");
            f.field("key", &self.key());
            f.field("value", &self.value());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<FloatArgumentRef<'a>> for FloatArgument {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: FloatArgumentRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                key: ::core::convert::Into::into(value.key()?),
                value: ::core::convert::TryInto::try_into(value.value()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for FloatArgumentRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for FloatArgumentRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location(
                    "[FloatArgumentRef]",
                    "get",
                    buffer.offset_from_start,
                )
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<FloatArgument>> for FloatArgument {
        type Value = ::planus::Offset<FloatArgument>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<FloatArgument>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for FloatArgumentRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| {
                error_kind.with_error_location("[FloatArgumentRef]", "read_as_root", 0)
            })
        }
    }

    /// The table `FlagArgument`
    ///
    /// Generated from these locations:
    /// * Table `FlagArgument` in the file `schema.fbs:89`
    #[derive(
        Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize,
    )]
    pub struct FlagArgument {
        /// The field `key` in the table `FlagArgument`
        pub key: ::planus::alloc::string::String,
        /// The field `value` in the table `FlagArgument`
        pub value: bool,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for FlagArgument {
        fn default() -> Self {
            Self { key: ::core::default::Default::default(), value: false }
        }
    }

    impl FlagArgument {
        /// Creates a [FlagArgumentBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> FlagArgumentBuilder<()> {
            FlagArgumentBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_key: impl ::planus::WriteAs<::planus::Offset<str>>,
            field_value: impl ::planus::WriteAsDefault<bool, bool>,
        ) -> ::planus::Offset<Self> {
            let prepared_key = field_key.prepare(builder);
            let prepared_value = field_value.prepare(builder, &false);

            let mut table_writer: ::planus::table_writer::TableWriter<8> =
                ::core::default::Default::default();
            table_writer.write_entry::<::planus::Offset<str>>(0);
            if prepared_value.is_some() {
                table_writer.write_entry::<bool>(1);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    object_writer.write::<_, _, 4>(&prepared_key);
                    if let ::core::option::Option::Some(prepared_value) = prepared_value {
                        object_writer.write::<_, _, 1>(&prepared_value);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<FlagArgument>> for FlagArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FlagArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<FlagArgument>> for FlagArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<FlagArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<FlagArgument> for FlagArgument {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FlagArgument> {
            FlagArgument::create(builder, &self.key, self.value)
        }
    }

    /// Builder for serializing an instance of the [FlagArgument] type.
    ///
    /// Can be created using the [FlagArgument::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct FlagArgumentBuilder<State>(State);

    impl FlagArgumentBuilder<()> {
        /// Setter for the [`key` field](FlagArgument#structfield.key).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn key<T0>(self, value: T0) -> FlagArgumentBuilder<(T0,)>
        where
            T0: ::planus::WriteAs<::planus::Offset<str>>,
        {
            FlagArgumentBuilder((value,))
        }
    }

    impl<T0> FlagArgumentBuilder<(T0,)> {
        /// Setter for the [`value` field](FlagArgument#structfield.value).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value<T1>(self, value: T1) -> FlagArgumentBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0,) = self.0;
            FlagArgumentBuilder((v0, value))
        }

        /// Sets the [`value` field](FlagArgument#structfield.value) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value_as_default(self) -> FlagArgumentBuilder<(T0, ::planus::DefaultValue)> {
            self.value(::planus::DefaultValue)
        }
    }

    impl<T0, T1> FlagArgumentBuilder<(T0, T1)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [FlagArgument].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<FlagArgument>
        where
            Self: ::planus::WriteAsOffset<FlagArgument>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsDefault<bool, bool>,
        > ::planus::WriteAs<::planus::Offset<FlagArgument>> for FlagArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<FlagArgument>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FlagArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsDefault<bool, bool>,
        > ::planus::WriteAsOptional<::planus::Offset<FlagArgument>>
        for FlagArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<FlagArgument>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<FlagArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAsDefault<bool, bool>,
        > ::planus::WriteAsOffset<FlagArgument> for FlagArgumentBuilder<(T0, T1)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FlagArgument> {
            let (v0, v1) = &self.0;
            FlagArgument::create(builder, v0, v1)
        }
    }

    /// Reference to a deserialized [FlagArgument].
    #[derive(Copy, Clone)]
    pub struct FlagArgumentRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> FlagArgumentRef<'a> {
        /// Getter for the [`key` field](FlagArgument#structfield.key).
        #[inline]
        pub fn key(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(0, "FlagArgument", "key")
        }

        /// Getter for the [`value` field](FlagArgument#structfield.value).
        #[inline]
        pub fn value(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(1, "FlagArgument", "value")?.unwrap_or(false))
        }
    }

    impl<'a> ::core::fmt::Debug for FlagArgumentRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("FlagArgumentRef");
            f.field("key", &self.key());
            f.field("value", &self.value());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<FlagArgumentRef<'a>> for FlagArgument {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: FlagArgumentRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                key: ::core::convert::Into::into(value.key()?),
                value: ::core::convert::TryInto::try_into(value.value()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for FlagArgumentRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for FlagArgumentRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[FlagArgumentRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<FlagArgument>> for FlagArgument {
        type Value = ::planus::Offset<FlagArgument>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<FlagArgument>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for FlagArgumentRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| {
                error_kind.with_error_location("[FlagArgumentRef]", "read_as_root", 0)
            })
        }
    }

    /// The table `IntArgument`
    ///
    /// Generated from these locations:
    /// * Table `IntArgument` in the file `schema.fbs:90`
    #[derive(
        Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize,
    )]
    pub struct IntArgument {
        /// The field `key` in the table `IntArgument`
        pub key: ::planus::alloc::string::String,
        /// The field `value` in the table `IntArgument`
        pub value: i32,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for IntArgument {
        fn default() -> Self {
            Self { key: ::core::default::Default::default(), value: 0 }
        }
    }

    impl IntArgument {
        /// Creates a [IntArgumentBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> IntArgumentBuilder<()> {
            IntArgumentBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_key: impl ::planus::WriteAs<::planus::Offset<str>>,
            field_value: impl ::planus::WriteAsDefault<i32, i32>,
        ) -> ::planus::Offset<Self> {
            let prepared_key = field_key.prepare(builder);
            let prepared_value = field_value.prepare(builder, &0);

            let mut table_writer: ::planus::table_writer::TableWriter<8> =
                ::core::default::Default::default();
            table_writer.write_entry::<::planus::Offset<str>>(0);
            if prepared_value.is_some() {
                table_writer.write_entry::<i32>(1);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    object_writer.write::<_, _, 4>(&prepared_key);
                    if let ::core::option::Option::Some(prepared_value) = prepared_value {
                        object_writer.write::<_, _, 4>(&prepared_value);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<IntArgument>> for IntArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<IntArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<IntArgument>> for IntArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<IntArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<IntArgument> for IntArgument {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<IntArgument> {
            IntArgument::create(builder, &self.key, self.value)
        }
    }

    /// Builder for serializing an instance of the [IntArgument] type.
    ///
    /// Can be created using the [IntArgument::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct IntArgumentBuilder<State>(State);

    impl IntArgumentBuilder<()> {
        /// Setter for the [`key` field](IntArgument#structfield.key).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn key<T0>(self, value: T0) -> IntArgumentBuilder<(T0,)>
        where
            T0: ::planus::WriteAs<::planus::Offset<str>>,
        {
            IntArgumentBuilder((value,))
        }
    }

    impl<T0> IntArgumentBuilder<(T0,)> {
        /// Setter for the [`value` field](IntArgument#structfield.value).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value<T1>(self, value: T1) -> IntArgumentBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0,) = self.0;
            IntArgumentBuilder((v0, value))
        }

        /// Sets the [`value` field](IntArgument#structfield.value) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value_as_default(self) -> IntArgumentBuilder<(T0, ::planus::DefaultValue)> {
            self.value(::planus::DefaultValue)
        }
    }

    impl<T0, T1> IntArgumentBuilder<(T0, T1)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [IntArgument].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<IntArgument>
        where
            Self: ::planus::WriteAsOffset<IntArgument>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<T0: ::planus::WriteAs<::planus::Offset<str>>, T1: ::planus::WriteAsDefault<i32, i32>>
        ::planus::WriteAs<::planus::Offset<IntArgument>> for IntArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<IntArgument>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<IntArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<T0: ::planus::WriteAs<::planus::Offset<str>>, T1: ::planus::WriteAsDefault<i32, i32>>
        ::planus::WriteAsOptional<::planus::Offset<IntArgument>> for IntArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<IntArgument>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<IntArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<T0: ::planus::WriteAs<::planus::Offset<str>>, T1: ::planus::WriteAsDefault<i32, i32>>
        ::planus::WriteAsOffset<IntArgument> for IntArgumentBuilder<(T0, T1)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<IntArgument> {
            let (v0, v1) = &self.0;
            IntArgument::create(builder, v0, v1)
        }
    }

    /// Reference to a deserialized [IntArgument].
    #[derive(Copy, Clone)]
    pub struct IntArgumentRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> IntArgumentRef<'a> {
        /// Getter for the [`key` field](IntArgument#structfield.key).
        #[inline]
        pub fn key(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(0, "IntArgument", "key")
        }

        /// Getter for the [`value` field](IntArgument#structfield.value).
        #[inline]
        pub fn value(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(1, "IntArgument", "value")?.unwrap_or(0))
        }
    }

    impl<'a> ::core::fmt::Debug for IntArgumentRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("IntArgumentRef");
            f.field("key", &self.key());
            f.field("value", &self.value());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<IntArgumentRef<'a>> for IntArgument {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: IntArgumentRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                key: ::core::convert::Into::into(value.key()?),
                value: ::core::convert::TryInto::try_into(value.value()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for IntArgumentRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for IntArgumentRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[IntArgumentRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<IntArgument>> for IntArgument {
        type Value = ::planus::Offset<IntArgument>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<IntArgument>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for IntArgumentRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| {
                error_kind.with_error_location("[IntArgumentRef]", "read_as_root", 0)
            })
        }
    }

    /// The table `TextArgument`
    ///
    /// Generated from these locations:
    /// * Table `TextArgument` in the file `schema.fbs:91`
    #[derive(
        Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize,
    )]
    pub struct TextArgument {
        /// The field `key` in the table `TextArgument`
        pub key: ::planus::alloc::string::String,
        /// The field `value` in the table `TextArgument`
        pub value: ::planus::alloc::string::String,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for TextArgument {
        fn default() -> Self {
            Self {
                key: ::core::default::Default::default(),
                value: ::core::default::Default::default(),
            }
        }
    }

    impl TextArgument {
        /// Creates a [TextArgumentBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> TextArgumentBuilder<()> {
            TextArgumentBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_key: impl ::planus::WriteAs<::planus::Offset<str>>,
            field_value: impl ::planus::WriteAs<::planus::Offset<str>>,
        ) -> ::planus::Offset<Self> {
            let prepared_key = field_key.prepare(builder);
            let prepared_value = field_value.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<8> =
                ::core::default::Default::default();
            table_writer.write_entry::<::planus::Offset<str>>(0);
            table_writer.write_entry::<::planus::Offset<str>>(1);

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    object_writer.write::<_, _, 4>(&prepared_key);
                    object_writer.write::<_, _, 4>(&prepared_value);
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<TextArgument>> for TextArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TextArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<TextArgument>> for TextArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<TextArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<TextArgument> for TextArgument {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TextArgument> {
            TextArgument::create(builder, &self.key, &self.value)
        }
    }

    /// Builder for serializing an instance of the [TextArgument] type.
    ///
    /// Can be created using the [TextArgument::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct TextArgumentBuilder<State>(State);

    impl TextArgumentBuilder<()> {
        /// Setter for the [`key` field](TextArgument#structfield.key).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn key<T0>(self, value: T0) -> TextArgumentBuilder<(T0,)>
        where
            T0: ::planus::WriteAs<::planus::Offset<str>>,
        {
            TextArgumentBuilder((value,))
        }
    }

    impl<T0> TextArgumentBuilder<(T0,)> {
        /// Setter for the [`value` field](TextArgument#structfield.value).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value<T1>(self, value: T1) -> TextArgumentBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAs<::planus::Offset<str>>,
        {
            let (v0,) = self.0;
            TextArgumentBuilder((v0, value))
        }
    }

    impl<T0, T1> TextArgumentBuilder<(T0, T1)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [TextArgument].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<TextArgument>
        where
            Self: ::planus::WriteAsOffset<TextArgument>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAs<::planus::Offset<str>>,
        > ::planus::WriteAs<::planus::Offset<TextArgument>> for TextArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<TextArgument>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TextArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAs<::planus::Offset<str>>,
        > ::planus::WriteAsOptional<::planus::Offset<TextArgument>>
        for TextArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<TextArgument>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<TextArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAs<::planus::Offset<str>>,
        > ::planus::WriteAsOffset<TextArgument> for TextArgumentBuilder<(T0, T1)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TextArgument> {
            let (v0, v1) = &self.0;
            TextArgument::create(builder, v0, v1)
        }
    }

    /// Reference to a deserialized [TextArgument].
    #[derive(Copy, Clone)]
    pub struct TextArgumentRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> TextArgumentRef<'a> {
        /// Getter for the [`key` field](TextArgument#structfield.key).
        #[inline]
        pub fn key(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(0, "TextArgument", "key")
        }

        /// Getter for the [`value` field](TextArgument#structfield.value).
        #[inline]
        pub fn value(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(1, "TextArgument", "value")
        }
    }

    impl<'a> ::core::fmt::Debug for TextArgumentRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("TextArgumentRef");
            f.field("key", &self.key());
            f.field("value", &self.value());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<TextArgumentRef<'a>> for TextArgument {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: TextArgumentRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                key: ::core::convert::Into::into(value.key()?),
                value: ::core::convert::Into::into(value.value()?),
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for TextArgumentRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for TextArgumentRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[TextArgumentRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<TextArgument>> for TextArgument {
        type Value = ::planus::Offset<TextArgument>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<TextArgument>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for TextArgumentRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| {
                error_kind.with_error_location("[TextArgumentRef]", "read_as_root", 0)
            })
        }
    }

    /// The table `FloatsArgument`
    ///
    /// Generated from these locations:
    /// * Table `FloatsArgument` in the file `schema.fbs:92`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct FloatsArgument {
        /// The field `key` in the table `FloatsArgument`
        pub key: ::planus::alloc::string::String,
        /// The field `value` in the table `FloatsArgument`
        pub value: ::planus::alloc::vec::Vec<f32>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for FloatsArgument {
        fn default() -> Self {
            Self {
                key: ::core::default::Default::default(),
                value: ::core::default::Default::default(),
            }
        }
    }

    impl FloatsArgument {
        /// Creates a [FloatsArgumentBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> FloatsArgumentBuilder<()> {
            FloatsArgumentBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_key: impl ::planus::WriteAs<::planus::Offset<str>>,
            field_value: impl ::planus::WriteAs<::planus::Offset<[f32]>>,
        ) -> ::planus::Offset<Self> {
            let prepared_key = field_key.prepare(builder);
            let prepared_value = field_value.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<8> =
                ::core::default::Default::default();
            table_writer.write_entry::<::planus::Offset<str>>(0);
            table_writer.write_entry::<::planus::Offset<[f32]>>(1);

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    object_writer.write::<_, _, 4>(&prepared_key);
                    object_writer.write::<_, _, 4>(&prepared_value);
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<FloatsArgument>> for FloatsArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatsArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<FloatsArgument>> for FloatsArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<FloatsArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<FloatsArgument> for FloatsArgument {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatsArgument> {
            FloatsArgument::create(builder, &self.key, &self.value)
        }
    }

    /// Builder for serializing an instance of the [FloatsArgument] type.
    ///
    /// Can be created using the [FloatsArgument::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct FloatsArgumentBuilder<State>(State);

    impl FloatsArgumentBuilder<()> {
        /// Setter for the [`key` field](FloatsArgument#structfield.key).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn key<T0>(self, value: T0) -> FloatsArgumentBuilder<(T0,)>
        where
            T0: ::planus::WriteAs<::planus::Offset<str>>,
        {
            FloatsArgumentBuilder((value,))
        }
    }

    impl<T0> FloatsArgumentBuilder<(T0,)> {
        /// Setter for the [`value` field](FloatsArgument#structfield.value).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value<T1>(self, value: T1) -> FloatsArgumentBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAs<::planus::Offset<[f32]>>,
        {
            let (v0,) = self.0;
            FloatsArgumentBuilder((v0, value))
        }
    }

    impl<T0, T1> FloatsArgumentBuilder<(T0, T1)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [FloatsArgument].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatsArgument>
        where
            Self: ::planus::WriteAsOffset<FloatsArgument>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAs<::planus::Offset<[f32]>>,
        > ::planus::WriteAs<::planus::Offset<FloatsArgument>> for FloatsArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<FloatsArgument>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatsArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAs<::planus::Offset<[f32]>>,
        > ::planus::WriteAsOptional<::planus::Offset<FloatsArgument>>
        for FloatsArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<FloatsArgument>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<FloatsArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAs<::planus::Offset<[f32]>>,
        > ::planus::WriteAsOffset<FloatsArgument> for FloatsArgumentBuilder<(T0, T1)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatsArgument> {
            let (v0, v1) = &self.0;
            FloatsArgument::create(builder, v0, v1)
        }
    }

    /// Reference to a deserialized [FloatsArgument].
    #[derive(Copy, Clone)]
    pub struct FloatsArgumentRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> FloatsArgumentRef<'a> {
        /// Getter for the [`key` field](FloatsArgument#structfield.key).
        #[inline]
        pub fn key(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(0, "FloatsArgument", "key")
        }

        /// Getter for the [`value` field](FloatsArgument#structfield.value).
        #[inline]
        pub fn value(&self) -> ::planus::Result<::planus::Vector<'a, f32>> {
            self.0.access_required(1, "FloatsArgument", "value")
        }
    }

    impl<'a> ::core::fmt::Debug for FloatsArgumentRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("FloatsArgumentRef");
            f.field("key", &self.key());
            f.field("value", &self.value());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<FloatsArgumentRef<'a>> for FloatsArgument {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: FloatsArgumentRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                key: ::core::convert::Into::into(value.key()?),
                value: value.value()?.to_vec()?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for FloatsArgumentRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for FloatsArgumentRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location(
                    "[FloatsArgumentRef]",
                    "get",
                    buffer.offset_from_start,
                )
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<FloatsArgument>> for FloatsArgument {
        type Value = ::planus::Offset<FloatsArgument>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<FloatsArgument>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for FloatsArgumentRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| {
                error_kind.with_error_location("[FloatsArgumentRef]", "read_as_root", 0)
            })
        }
    }

    /// The table `IntsArgument`
    ///
    /// Generated from these locations:
    /// * Table `IntsArgument` in the file `schema.fbs:93`
    #[derive(
        Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize,
    )]
    pub struct IntsArgument {
        /// The field `key` in the table `IntsArgument`
        pub key: ::planus::alloc::string::String,
        /// The field `value` in the table `IntsArgument`
        pub value: ::planus::alloc::vec::Vec<i32>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for IntsArgument {
        fn default() -> Self {
            Self {
                key: ::core::default::Default::default(),
                value: ::core::default::Default::default(),
            }
        }
    }

    impl IntsArgument {
        /// Creates a [IntsArgumentBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> IntsArgumentBuilder<()> {
            IntsArgumentBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_key: impl ::planus::WriteAs<::planus::Offset<str>>,
            field_value: impl ::planus::WriteAs<::planus::Offset<[i32]>>,
        ) -> ::planus::Offset<Self> {
            let prepared_key = field_key.prepare(builder);
            let prepared_value = field_value.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<8> =
                ::core::default::Default::default();
            table_writer.write_entry::<::planus::Offset<str>>(0);
            table_writer.write_entry::<::planus::Offset<[i32]>>(1);

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    object_writer.write::<_, _, 4>(&prepared_key);
                    object_writer.write::<_, _, 4>(&prepared_value);
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<IntsArgument>> for IntsArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<IntsArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<IntsArgument>> for IntsArgument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<IntsArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<IntsArgument> for IntsArgument {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<IntsArgument> {
            IntsArgument::create(builder, &self.key, &self.value)
        }
    }

    /// Builder for serializing an instance of the [IntsArgument] type.
    ///
    /// Can be created using the [IntsArgument::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct IntsArgumentBuilder<State>(State);

    impl IntsArgumentBuilder<()> {
        /// Setter for the [`key` field](IntsArgument#structfield.key).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn key<T0>(self, value: T0) -> IntsArgumentBuilder<(T0,)>
        where
            T0: ::planus::WriteAs<::planus::Offset<str>>,
        {
            IntsArgumentBuilder((value,))
        }
    }

    impl<T0> IntsArgumentBuilder<(T0,)> {
        /// Setter for the [`value` field](IntsArgument#structfield.value).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value<T1>(self, value: T1) -> IntsArgumentBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAs<::planus::Offset<[i32]>>,
        {
            let (v0,) = self.0;
            IntsArgumentBuilder((v0, value))
        }
    }

    impl<T0, T1> IntsArgumentBuilder<(T0, T1)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [IntsArgument].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<IntsArgument>
        where
            Self: ::planus::WriteAsOffset<IntsArgument>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAs<::planus::Offset<[i32]>>,
        > ::planus::WriteAs<::planus::Offset<IntsArgument>> for IntsArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<IntsArgument>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<IntsArgument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAs<::planus::Offset<[i32]>>,
        > ::planus::WriteAsOptional<::planus::Offset<IntsArgument>>
        for IntsArgumentBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<IntsArgument>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<IntsArgument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAs<::planus::Offset<str>>,
            T1: ::planus::WriteAs<::planus::Offset<[i32]>>,
        > ::planus::WriteAsOffset<IntsArgument> for IntsArgumentBuilder<(T0, T1)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<IntsArgument> {
            let (v0, v1) = &self.0;
            IntsArgument::create(builder, v0, v1)
        }
    }

    /// Reference to a deserialized [IntsArgument].
    #[derive(Copy, Clone)]
    pub struct IntsArgumentRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> IntsArgumentRef<'a> {
        /// Getter for the [`key` field](IntsArgument#structfield.key).
        #[inline]
        pub fn key(&self) -> ::planus::Result<&'a ::core::primitive::str> {
            self.0.access_required(0, "IntsArgument", "key")
        }

        /// Getter for the [`value` field](IntsArgument#structfield.value).
        #[inline]
        pub fn value(&self) -> ::planus::Result<::planus::Vector<'a, i32>> {
            self.0.access_required(1, "IntsArgument", "value")
        }
    }

    impl<'a> ::core::fmt::Debug for IntsArgumentRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("IntsArgumentRef");
            f.field("key", &self.key());
            f.field("value", &self.value());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<IntsArgumentRef<'a>> for IntsArgument {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: IntsArgumentRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                key: ::core::convert::Into::into(value.key()?),
                value: value.value()?.to_vec()?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for IntsArgumentRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for IntsArgumentRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[IntsArgumentRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<IntsArgument>> for IntsArgument {
        type Value = ::planus::Offset<IntsArgument>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<IntsArgument>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for IntsArgumentRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| {
                error_kind.with_error_location("[IntsArgumentRef]", "read_as_root", 0)
            })
        }
    }

    /// The table `Argument`
    ///
    /// Generated from these locations:
    /// * Table `Argument` in the file `schema.fbs:95`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Argument {
        /// The field `real` in the table `Argument`
        pub real: ::core::option::Option<::planus::alloc::boxed::Box<self::FloatArgument>>,
        /// The field `flag` in the table `Argument`
        pub flag: ::core::option::Option<::planus::alloc::boxed::Box<self::FlagArgument>>,
        /// The field `integer` in the table `Argument`
        pub integer: ::core::option::Option<::planus::alloc::boxed::Box<self::IntArgument>>,
        /// The field `text` in the table `Argument`
        pub text: ::core::option::Option<::planus::alloc::boxed::Box<self::TextArgument>>,
        /// The field `reals` in the table `Argument`
        pub reals: ::core::option::Option<::planus::alloc::boxed::Box<self::FloatsArgument>>,
        /// The field `integers` in the table `Argument`
        pub integers: ::core::option::Option<::planus::alloc::boxed::Box<self::IntsArgument>>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Argument {
        fn default() -> Self {
            Self {
                real: ::core::default::Default::default(),
                flag: ::core::default::Default::default(),
                integer: ::core::default::Default::default(),
                text: ::core::default::Default::default(),
                reals: ::core::default::Default::default(),
                integers: ::core::default::Default::default(),
            }
        }
    }

    impl Argument {
        /// Creates a [ArgumentBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> ArgumentBuilder<()> {
            ArgumentBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_real: impl ::planus::WriteAsOptional<::planus::Offset<self::FloatArgument>>,
            field_flag: impl ::planus::WriteAsOptional<::planus::Offset<self::FlagArgument>>,
            field_integer: impl ::planus::WriteAsOptional<::planus::Offset<self::IntArgument>>,
            field_text: impl ::planus::WriteAsOptional<::planus::Offset<self::TextArgument>>,
            field_reals: impl ::planus::WriteAsOptional<::planus::Offset<self::FloatsArgument>>,
            field_integers: impl ::planus::WriteAsOptional<::planus::Offset<self::IntsArgument>>,
        ) -> ::planus::Offset<Self> {
            let prepared_real = field_real.prepare(builder);
            let prepared_flag = field_flag.prepare(builder);
            let prepared_integer = field_integer.prepare(builder);
            let prepared_text = field_text.prepare(builder);
            let prepared_reals = field_reals.prepare(builder);
            let prepared_integers = field_integers.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<16> =
                ::core::default::Default::default();
            if prepared_real.is_some() {
                table_writer.write_entry::<::planus::Offset<self::FloatArgument>>(0);
            }
            if prepared_flag.is_some() {
                table_writer.write_entry::<::planus::Offset<self::FlagArgument>>(1);
            }
            if prepared_integer.is_some() {
                table_writer.write_entry::<::planus::Offset<self::IntArgument>>(2);
            }
            if prepared_text.is_some() {
                table_writer.write_entry::<::planus::Offset<self::TextArgument>>(3);
            }
            if prepared_reals.is_some() {
                table_writer.write_entry::<::planus::Offset<self::FloatsArgument>>(4);
            }
            if prepared_integers.is_some() {
                table_writer.write_entry::<::planus::Offset<self::IntsArgument>>(5);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_real) = prepared_real {
                        object_writer.write::<_, _, 4>(&prepared_real);
                    }
                    if let ::core::option::Option::Some(prepared_flag) = prepared_flag {
                        object_writer.write::<_, _, 4>(&prepared_flag);
                    }
                    if let ::core::option::Option::Some(prepared_integer) = prepared_integer {
                        object_writer.write::<_, _, 4>(&prepared_integer);
                    }
                    if let ::core::option::Option::Some(prepared_text) = prepared_text {
                        object_writer.write::<_, _, 4>(&prepared_text);
                    }
                    if let ::core::option::Option::Some(prepared_reals) = prepared_reals {
                        object_writer.write::<_, _, 4>(&prepared_reals);
                    }
                    if let ::core::option::Option::Some(prepared_integers) = prepared_integers {
                        object_writer.write::<_, _, 4>(&prepared_integers);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Argument>> for Argument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Argument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Argument>> for Argument {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Argument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Argument> for Argument {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Argument> {
            Argument::create(
                builder,
                &self.real,
                &self.flag,
                &self.integer,
                &self.text,
                &self.reals,
                &self.integers,
            )
        }
    }

    /// Builder for serializing an instance of the [Argument] type.
    ///
    /// Can be created using the [Argument::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct ArgumentBuilder<State>(State);

    impl ArgumentBuilder<()> {
        /// Setter for the [`real` field](Argument#structfield.real).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn real<T0>(self, value: T0) -> ArgumentBuilder<(T0,)>
        where
            T0: ::planus::WriteAsOptional<::planus::Offset<self::FloatArgument>>,
        {
            ArgumentBuilder((value,))
        }

        /// Sets the [`real` field](Argument#structfield.real) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn real_as_null(self) -> ArgumentBuilder<((),)> {
            self.real(())
        }
    }

    impl<T0> ArgumentBuilder<(T0,)> {
        /// Setter for the [`flag` field](Argument#structfield.flag).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn flag<T1>(self, value: T1) -> ArgumentBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptional<::planus::Offset<self::FlagArgument>>,
        {
            let (v0,) = self.0;
            ArgumentBuilder((v0, value))
        }

        /// Sets the [`flag` field](Argument#structfield.flag) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn flag_as_null(self) -> ArgumentBuilder<(T0, ())> {
            self.flag(())
        }
    }

    impl<T0, T1> ArgumentBuilder<(T0, T1)> {
        /// Setter for the [`integer` field](Argument#structfield.integer).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn integer<T2>(self, value: T2) -> ArgumentBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsOptional<::planus::Offset<self::IntArgument>>,
        {
            let (v0, v1) = self.0;
            ArgumentBuilder((v0, v1, value))
        }

        /// Sets the [`integer` field](Argument#structfield.integer) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn integer_as_null(self) -> ArgumentBuilder<(T0, T1, ())> {
            self.integer(())
        }
    }

    impl<T0, T1, T2> ArgumentBuilder<(T0, T1, T2)> {
        /// Setter for the [`text` field](Argument#structfield.text).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn text<T3>(self, value: T3) -> ArgumentBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsOptional<::planus::Offset<self::TextArgument>>,
        {
            let (v0, v1, v2) = self.0;
            ArgumentBuilder((v0, v1, v2, value))
        }

        /// Sets the [`text` field](Argument#structfield.text) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn text_as_null(self) -> ArgumentBuilder<(T0, T1, T2, ())> {
            self.text(())
        }
    }

    impl<T0, T1, T2, T3> ArgumentBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`reals` field](Argument#structfield.reals).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn reals<T4>(self, value: T4) -> ArgumentBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAsOptional<::planus::Offset<self::FloatsArgument>>,
        {
            let (v0, v1, v2, v3) = self.0;
            ArgumentBuilder((v0, v1, v2, v3, value))
        }

        /// Sets the [`reals` field](Argument#structfield.reals) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn reals_as_null(self) -> ArgumentBuilder<(T0, T1, T2, T3, ())> {
            self.reals(())
        }
    }

    impl<T0, T1, T2, T3, T4> ArgumentBuilder<(T0, T1, T2, T3, T4)> {
        /// Setter for the [`integers` field](Argument#structfield.integers).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn integers<T5>(self, value: T5) -> ArgumentBuilder<(T0, T1, T2, T3, T4, T5)>
        where
            T5: ::planus::WriteAsOptional<::planus::Offset<self::IntsArgument>>,
        {
            let (v0, v1, v2, v3, v4) = self.0;
            ArgumentBuilder((v0, v1, v2, v3, v4, value))
        }

        /// Sets the [`integers` field](Argument#structfield.integers) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn integers_as_null(self) -> ArgumentBuilder<(T0, T1, T2, T3, T4, ())> {
            self.integers(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5> ArgumentBuilder<(T0, T1, T2, T3, T4, T5)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Argument].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Argument>
        where
            Self: ::planus::WriteAsOffset<Argument>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsOptional<::planus::Offset<self::FloatArgument>>,
            T1: ::planus::WriteAsOptional<::planus::Offset<self::FlagArgument>>,
            T2: ::planus::WriteAsOptional<::planus::Offset<self::IntArgument>>,
            T3: ::planus::WriteAsOptional<::planus::Offset<self::TextArgument>>,
            T4: ::planus::WriteAsOptional<::planus::Offset<self::FloatsArgument>>,
            T5: ::planus::WriteAsOptional<::planus::Offset<self::IntsArgument>>,
        > ::planus::WriteAs<::planus::Offset<Argument>>
        for ArgumentBuilder<(T0, T1, T2, T3, T4, T5)>
    {
        type Prepared = ::planus::Offset<Argument>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Argument> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
            T0: ::planus::WriteAsOptional<::planus::Offset<self::FloatArgument>>,
            T1: ::planus::WriteAsOptional<::planus::Offset<self::FlagArgument>>,
            T2: ::planus::WriteAsOptional<::planus::Offset<self::IntArgument>>,
            T3: ::planus::WriteAsOptional<::planus::Offset<self::TextArgument>>,
            T4: ::planus::WriteAsOptional<::planus::Offset<self::FloatsArgument>>,
            T5: ::planus::WriteAsOptional<::planus::Offset<self::IntsArgument>>,
        > ::planus::WriteAsOptional<::planus::Offset<Argument>>
        for ArgumentBuilder<(T0, T1, T2, T3, T4, T5)>
    {
        type Prepared = ::planus::Offset<Argument>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Argument>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
            T0: ::planus::WriteAsOptional<::planus::Offset<self::FloatArgument>>,
            T1: ::planus::WriteAsOptional<::planus::Offset<self::FlagArgument>>,
            T2: ::planus::WriteAsOptional<::planus::Offset<self::IntArgument>>,
            T3: ::planus::WriteAsOptional<::planus::Offset<self::TextArgument>>,
            T4: ::planus::WriteAsOptional<::planus::Offset<self::FloatsArgument>>,
            T5: ::planus::WriteAsOptional<::planus::Offset<self::IntsArgument>>,
        > ::planus::WriteAsOffset<Argument> for ArgumentBuilder<(T0, T1, T2, T3, T4, T5)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Argument> {
            let (v0, v1, v2, v3, v4, v5) = &self.0;
            Argument::create(builder, v0, v1, v2, v3, v4, v5)
        }
    }

    /// Reference to a deserialized [Argument].
    #[derive(Copy, Clone)]
    pub struct ArgumentRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> ArgumentRef<'a> {
        /// Getter for the [`real` field](Argument#structfield.real).
        #[inline]
        pub fn real(&self) -> ::planus::Result<::core::option::Option<self::FloatArgumentRef<'a>>> {
            self.0.access(0, "Argument", "real")
        }

        /// Getter for the [`flag` field](Argument#structfield.flag).
        #[inline]
        pub fn flag(&self) -> ::planus::Result<::core::option::Option<self::FlagArgumentRef<'a>>> {
            self.0.access(1, "Argument", "flag")
        }

        /// Getter for the [`integer` field](Argument#structfield.integer).
        #[inline]
        pub fn integer(
            &self,
        ) -> ::planus::Result<::core::option::Option<self::IntArgumentRef<'a>>> {
            self.0.access(2, "Argument", "integer")
        }

        /// Getter for the [`text` field](Argument#structfield.text).
        #[inline]
        pub fn text(&self) -> ::planus::Result<::core::option::Option<self::TextArgumentRef<'a>>> {
            self.0.access(3, "Argument", "text")
        }

        /// Getter for the [`reals` field](Argument#structfield.reals).
        #[inline]
        pub fn reals(
            &self,
        ) -> ::planus::Result<::core::option::Option<self::FloatsArgumentRef<'a>>> {
            self.0.access(4, "Argument", "reals")
        }

        /// Getter for the [`integers` field](Argument#structfield.integers).
        #[inline]
        pub fn integers(
            &self,
        ) -> ::planus::Result<::core::option::Option<self::IntsArgumentRef<'a>>> {
            self.0.access(5, "Argument", "integers")
        }
    }

    impl<'a> ::core::fmt::Debug for ArgumentRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("ArgumentRef");
            if let ::core::option::Option::Some(field_real) = self.real().transpose() {
                f.field("real", &field_real);
            }
            if let ::core::option::Option::Some(field_flag) = self.flag().transpose() {
                f.field("flag", &field_flag);
            }
            if let ::core::option::Option::Some(field_integer) = self.integer().transpose() {
                f.field("integer", &field_integer);
            }
            if let ::core::option::Option::Some(field_text) = self.text().transpose() {
                f.field("text", &field_text);
            }
            if let ::core::option::Option::Some(field_reals) = self.reals().transpose() {
                f.field("reals", &field_reals);
            }
            if let ::core::option::Option::Some(field_integers) = self.integers().transpose() {
                f.field("integers", &field_integers);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<ArgumentRef<'a>> for Argument {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: ArgumentRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                real: if let ::core::option::Option::Some(real) = value.real()? {
                    ::core::option::Option::Some(::planus::alloc::boxed::Box::new(
                        ::core::convert::TryInto::try_into(real)?,
                    ))
                } else {
                    ::core::option::Option::None
                },
                flag: if let ::core::option::Option::Some(flag) = value.flag()? {
                    ::core::option::Option::Some(::planus::alloc::boxed::Box::new(
                        ::core::convert::TryInto::try_into(flag)?,
                    ))
                } else {
                    ::core::option::Option::None
                },
                integer: if let ::core::option::Option::Some(integer) = value.integer()? {
                    ::core::option::Option::Some(::planus::alloc::boxed::Box::new(
                        ::core::convert::TryInto::try_into(integer)?,
                    ))
                } else {
                    ::core::option::Option::None
                },
                text: if let ::core::option::Option::Some(text) = value.text()? {
                    ::core::option::Option::Some(::planus::alloc::boxed::Box::new(
                        ::core::convert::TryInto::try_into(text)?,
                    ))
                } else {
                    ::core::option::Option::None
                },
                reals: if let ::core::option::Option::Some(reals) = value.reals()? {
                    ::core::option::Option::Some(::planus::alloc::boxed::Box::new(
                        ::core::convert::TryInto::try_into(reals)?,
                    ))
                } else {
                    ::core::option::Option::None
                },
                integers: if let ::core::option::Option::Some(integers) = value.integers()? {
                    ::core::option::Option::Some(::planus::alloc::boxed::Box::new(
                        ::core::convert::TryInto::try_into(integers)?,
                    ))
                } else {
                    ::core::option::Option::None
                },
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for ArgumentRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for ArgumentRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[ArgumentRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Argument>> for Argument {
        type Value = ::planus::Offset<Argument>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Argument>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for ArgumentRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| {
                error_kind.with_error_location("[ArgumentRef]", "read_as_root", 0)
            })
        }
    }

    /// The table `Arguments`
    ///
    /// Generated from these locations:
    /// * Table `Arguments` in the file `schema.fbs:104`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Arguments {
        /// The field `list` in the table `Arguments`
        pub list: ::core::option::Option<::planus::alloc::vec::Vec<self::Argument>>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Arguments {
        fn default() -> Self {
            Self { list: ::core::default::Default::default() }
        }
    }

    impl Arguments {
        /// Creates a [ArgumentsBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> ArgumentsBuilder<()> {
            ArgumentsBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_list: impl ::planus::WriteAsOptional<
                ::planus::Offset<[::planus::Offset<self::Argument>]>,
            >,
        ) -> ::planus::Offset<Self> {
            let prepared_list = field_list.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<6> =
                ::core::default::Default::default();
            if prepared_list.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Argument>]>>(0);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_list) = prepared_list {
                        object_writer.write::<_, _, 4>(&prepared_list);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Arguments>> for Arguments {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Arguments> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Arguments>> for Arguments {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Arguments>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Arguments> for Arguments {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Arguments> {
            Arguments::create(builder, &self.list)
        }
    }

    /// Builder for serializing an instance of the [Arguments] type.
    ///
    /// Can be created using the [Arguments::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct ArgumentsBuilder<State>(State);

    impl ArgumentsBuilder<()> {
        /// Setter for the [`list` field](Arguments#structfield.list).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn list<T0>(self, value: T0) -> ArgumentsBuilder<(T0,)>
        where
            T0: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Argument>]>>,
        {
            ArgumentsBuilder((value,))
        }

        /// Sets the [`list` field](Arguments#structfield.list) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn list_as_null(self) -> ArgumentsBuilder<((),)> {
            self.list(())
        }
    }

    impl<T0> ArgumentsBuilder<(T0,)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Arguments].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Arguments>
        where
            Self: ::planus::WriteAsOffset<Arguments>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<T0: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Argument>]>>>
        ::planus::WriteAs<::planus::Offset<Arguments>> for ArgumentsBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<Arguments>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Arguments> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<T0: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Argument>]>>>
        ::planus::WriteAsOptional<::planus::Offset<Arguments>> for ArgumentsBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<Arguments>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<Arguments>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<T0: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Argument>]>>>
        ::planus::WriteAsOffset<Arguments> for ArgumentsBuilder<(T0,)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Arguments> {
            let (v0,) = &self.0;
            Arguments::create(builder, v0)
        }
    }

    /// Reference to a deserialized [Arguments].
    #[derive(Copy, Clone)]
    pub struct ArgumentsRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> ArgumentsRef<'a> {
        /// Getter for the [`list` field](Arguments#structfield.list).
        #[inline]
        pub fn list(
            &self,
        ) -> ::planus::Result<
            ::core::option::Option<::planus::Vector<'a, ::planus::Result<self::ArgumentRef<'a>>>>,
        > {
            self.0.access(0, "Arguments", "list")
        }
    }

    impl<'a> ::core::fmt::Debug for ArgumentsRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("ArgumentsRef");
            if let ::core::option::Option::Some(field_list) = self.list().transpose() {
                f.field("list", &field_list);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<ArgumentsRef<'a>> for Arguments {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: ArgumentsRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                list: if let ::core::option::Option::Some(list) = value.list()? {
                    ::core::option::Option::Some(list.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for ArgumentsRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(
                buffer, offset,
            )?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for ArgumentsRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[ArgumentsRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Arguments>> for Arguments {
        type Value = ::planus::Offset<Arguments>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Arguments>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for ArgumentsRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(
                ::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 },
                0,
            )
            .map_err(|error_kind| {
                error_kind.with_error_location("[ArgumentsRef]", "read_as_root", 0)
            })
        }
    }
}
