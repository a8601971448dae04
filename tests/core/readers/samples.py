"""One made-up run, written in every format that Touchline reads."""

import io
import struct
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import accumulate

import numpy as np
import pynmea2
import xlsxwriter
from fitdecode.utils import compute_crc

from touchline.core.readers import read_bytes

START = datetime(2026, 10, 17, 14, 2, 5, tzinfo=UTC)


@dataclass(frozen=True)
class Point:
    at: datetime
    lat: float
    lon: float
    speed: float = 4.0

    @property
    def clock(self):
        return f"{self.at:%H:%M:%S.%f}"[:-3]

    @property
    def stamp(self):
        return f"{self.at:%Y-%m-%d} {self.clock}"


def run(count=20, rate_hz=1, start=START, lat=43.35541, lon=-5.92271):
    """Due north at 4 m/s."""
    return [
        Point(start + timedelta(seconds=step / rate_hz), round(lat + 4 * step / rate_hz / 111_195, 8), lon)
        for step in range(count)
    ]


def read(content):
    return read_bytes(content.encode() if isinstance(content, str) else content, "file")


def track(content):
    (only,) = read(content).tracks
    return only


def assert_is(fixes, points, *, speed=None, dated=True):
    midnight_s = 0 if dated else points[0].at.timestamp() // 86_400 * 86_400
    assert fixes.dated == dated
    np.testing.assert_allclose(
        fixes.time_s, [p.at.timestamp() - midnight_s for p in points], rtol=0, atol=1e-4
    )
    np.testing.assert_allclose(fixes.lat_deg, [p.lat for p in points], rtol=0, atol=6e-7)
    np.testing.assert_allclose(fixes.lon_deg, [p.lon for p in points], rtol=0, atol=6e-7)
    if speed is not None:
        np.testing.assert_allclose(fixes.speed_ms, speed, atol=0.01)


def table(header, points, row, end="\n"):
    return end.join([header, *map(row, points), ""])


def plain_csv(points):
    return table(
        "time,latitude,longitude,speed (m/s)", points, lambda p: f"{p.stamp},{p.lat},{p.lon},{p.speed}"
    )


def workbook(**sheets):
    data = io.BytesIO()
    options = {"default_date_format": "yyyy-mm-dd hh:mm:ss", "remove_timezone": True, "in_memory": True}
    with xlsxwriter.Workbook(data, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def sentence(body):
    return f"${body}*{pynmea2.NMEASentence.checksum(body):02X}\r\n"


def _place(point):
    def angle(degrees, width, letters):
        whole, minutes = divmod(round(abs(degrees) * 6_000_000), 6_000_000)
        return f"{whole:0{width}}{minutes / 1e5:08.5f},{letters[degrees < 0]}"

    return f"{angle(point.lat, 2, 'NS')},{angle(point.lon, 3, 'EW')}"


def rmc(point, status="A", date=None, talker="GN", tail="A"):
    date = f"{point.at:%d%m%y}" if date is None else date
    clock, knots = point.clock.replace(":", ""), point.speed * 3600 / 1852
    return sentence(f"{talker}RMC,{clock},{status},{_place(point)},{knots:.3f},12.5,{date},,,{tail}")


def gga(point, quality=1, talker="GN"):
    clock = point.clock.replace(":", "")
    return sentence(f"{talker}GGA,{clock},{_place(point)},{quality},09,1.1,61.0,M,50.0,M,,")


def nmea(points, talker="GN"):
    return "".join(gga(point, talker=talker) + rmc(point, talker=talker) for point in points)


DATALOG_HEADER = "FECHA,HORA,LAT,LON,VEL,ALT,DST\r\n"


def datalog_row(point, date=None):
    at = point.at
    date = date or f"{at.year}/{at.month}/{at.day}"
    return f"{date},{at.hour}:{at.minute}:{at.second},{point.lat:.6f},{point.lon:.6f},271.500,61.000,9.99\r\n"


def datalog(points):
    return DATALOG_HEADER + "".join(map(datalog_row, points))


def ubx(points, fix_type=3, flags=1, valid=7, size=92):
    frames = []
    for point in points:
        payload = bytearray(size)
        struct.pack_into("<H6B", payload, 4, *point.at.timetuple()[:6], valid)
        place = round(point.lon * 1e7), round(point.lat * 1e7)
        struct.pack_into("<i4B2i", payload, 16, point.at.microsecond * 1000, fix_type, flags, 0, 9, *place)
        struct.pack_into("<2i", payload, 60, round(point.speed * 1000), 1_250_000)
        body = bytes([1, 7, size, 0]) + payload
        frames.append(b"\xb5\x62" + body + bytes([sum(body) % 256, sum(accumulate(body)) % 256]))
    return b"".join(frames)


def gpx_track(points, name="Morning run"):
    body = "".join(
        f'<trkpt lat="{p.lat}" lon="{p.lon}"><time>{p.at.isoformat()}</time>'
        f"<extensions><x:Extra><x:speed>{p.speed}</x:speed></x:Extra></extensions></trkpt>\n"
        for p in points
    )
    return f"<trk><name>{name}</name><trkseg>\n{body}</trkseg></trk>"


def gpx(*parts):
    body = "".join(part if isinstance(part, str) else gpx_track(part) for part in parts)
    return (
        f'<?xml version="1.0"?>\n<gpx xmlns="http://www.topografix.com/GPX/1/1" xmlns:x="urn:x">{body}</gpx>'
    )


def tcx(points, speed=True):
    extension = "<Extensions><ns3:TPX><ns3:Speed>4.0</ns3:Speed></ns3:TPX></Extensions>" * speed
    body = "".join(
        f"<Trackpoint><Time>{p.at.isoformat(timespec='milliseconds')}</Time><Position>"
        f"<LatitudeDegrees>{p.lat}</LatitudeDegrees><LongitudeDegrees>{p.lon}</LongitudeDegrees>"
        f"</Position><DistanceMeters>0.0</DistanceMeters>{extension}</Trackpoint>"
        for p in points
    )
    return f'<TrainingCenterDatabase xmlns:ns3="urn:x"><Track>{body}</Track></TrainingCenterDatabase>'


def fit(points):
    """Record messages (20) with a time (field 253), a position (0, 1) and a speed (6)."""
    body = struct.pack("<3BH13B", 0x40, 0, 0, 20, 4, 253, 4, 0x86, 0, 4, 0x85, 1, 4, 0x85, 6, 2, 0x84)
    for p in points:
        place = round(p.lat * 2**31 / 180), round(p.lon * 2**31 / 180)
        body += struct.pack("<BI2iH", 0, int(p.at.timestamp()) - 631_065_600, *place, round(p.speed * 1000))
    data = struct.pack("<2BHI4s", 12, 16, 2100, len(body), b".FIT") + body
    return data + struct.pack("<H", compute_crc(data))
