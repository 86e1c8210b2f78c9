#include "game/import/tiled/tile_data.hpp"

#include "game/import/refusal.hpp"

#include <fmt/format.h>

extern "C" {
#include <b64/cdecode.h>
}
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>
#include <limits>

namespace vigil::importer {
namespace {

constexpr std::size_t bytes_per_tile = 4;

[[noreturn]] void refuse_count(const json::reader& data, std::size_t found, std::size_t count) {
    refuse(data.where(), fmt::format("the data has {} tiles, but its size declares {}", found, count));
}

[[noreturn]] void refuse_excess(const json::reader& data, std::size_t size) {
    refuse(data.where(),
           fmt::format("the data inflates past its declared size of {} tiles", size / bytes_per_tile));
}

std::string decode_base64(const std::string& text) {
    std::string bytes(text.size() + 1, '\0');
    base64_decodestate state;
    base64_init_decodestate(&state);
    bytes.resize(static_cast<std::size_t>(
        base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state)));
    return bytes;
}

/// Takes both zlib and gzip streams.
std::string inflate_deflated(const std::string& packed, std::size_t size, const json::reader& data) {
    constexpr int either_header = 32;
    std::string bytes(size + 1, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    const bool finished = inflateInit2(&stream, MAX_WBITS + either_header) == Z_OK &&
                          inflate(&stream, Z_FINISH) == Z_STREAM_END;
    bytes.resize(stream.total_out);
    inflateEnd(&stream);
    if (bytes.size() > size) {
        refuse_excess(data, size);
    }
    if (!finished) {
        refuse(data.where(), "the compressed data is damaged or cut short");
    }
    return bytes;
}

std::string inflate_zstd(const std::string& packed, std::size_t size, const json::reader& data) {
    std::string bytes(size, '\0');
    const std::size_t result = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
    if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) {
        refuse_excess(data, size);
    }
    if (ZSTD_isError(result) != 0) {
        refuse(data.where(), "the compressed data is damaged or cut short");
    }
    bytes.resize(result);
    return bytes;
}

std::vector<std::uint32_t> from_base64(const json::reader& data, std::string_view compression,
                                       std::size_t count) {
    std::string bytes = decode_base64(data.raw().string());
    if (compression == "zlib" || compression == "gzip") {
        bytes = inflate_deflated(bytes, count * bytes_per_tile, data);
    } else if (compression == "zstd") {
        bytes = inflate_zstd(bytes, count * bytes_per_tile, data);
    } else if (!compression.empty()) {
        refuse(data.where(), "unknown compression " + json::quote(compression),
               "Tiled has zlib, gzip and zstd");
    }
    if (bytes.size() != count * bytes_per_tile) {
        refuse_count(data, bytes.size() / bytes_per_tile, count);
    }
    std::vector<std::uint32_t> tiles(count);
    const auto* next = reinterpret_cast<const unsigned char*>(bytes.data());
    for (std::uint32_t& tile : tiles) {
        tile = next[0] | std::uint32_t{next[1]} << 8U | std::uint32_t{next[2]} << 16U |
               std::uint32_t{next[3]} << 24U;
        next += bytes_per_tile;
    }
    return tiles;
}

std::vector<std::uint32_t> from_csv(const json::reader& data) {
    std::vector<std::uint32_t> tiles;
    const std::string& text = data.raw().string();
    for (std::size_t at = 0; (at = text.find_first_not_of(", \t\r\n", at)) != text.npos;) {
        const auto [end, error] =
            std::from_chars(text.data() + at, text.data() + text.size(), tiles.emplace_back());
        if (error != std::errc{}) {
            refuse(data.where(), fmt::format("tile {} of the data is not a tile id", tiles.size()));
        }
        at = static_cast<std::size_t>(end - text.data());
    }
    return tiles;
}

std::vector<std::uint32_t> from_list(const json::reader& data) {
    constexpr json::range any_id{0, std::numeric_limits<std::uint32_t>::max()};
    std::vector<std::uint32_t> tiles;
    tiles.reserve(data.raw().items().size());
    for (const json::value& each : data.raw().items()) {
        const double id = each.number();
        if (!each.is_number() || id < 0 || id > any_id.most || id != static_cast<std::uint32_t>(id)) {
            data.item(tiles.size()).integer(any_id);
            data.problems().throw_if_errors();
        }
        tiles.push_back(static_cast<std::uint32_t>(id));
    }
    return tiles;
}

} // namespace

std::vector<std::uint32_t> decode_tiles(const json::reader& data, std::string_view encoding,
                                        std::string_view compression, std::size_t count) {
    if (encoding == "base64" && data.raw().is_string()) {
        return from_base64(data, compression, count);
    }
    if (encoding != "csv" && !data.raw().is_array()) {
        refuse(data.where(), "unknown encoding " + json::quote(encoding), "Tiled has csv and base64");
    }
    std::vector<std::uint32_t> tiles = data.raw().is_string() ? from_csv(data) : from_list(data);
    if (tiles.size() != count) {
        refuse_count(data, tiles.size(), count);
    }
    return tiles;
}

} // namespace vigil::importer
