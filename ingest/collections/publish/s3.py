"""A store on S3, or on whatever $AWS_ENDPOINT_URL names, with boto3's own credentials."""

from functools import cached_property
from pathlib import Path
from typing import Any

from ingest.collections.publish.parcel import Parcel
from ingest.collections.publish.store import Store
from ingest.errors import IngestError

CONTENT_TYPES = {".json": "application/json", ".csv": "text/csv", ".ndjson": "application/x-ndjson"}


class Bucket(Store):
    step, newest, archive = "s3", "metadata/", "archive/"

    def __init__(self, address: str, role: str) -> None:
        self.name, _, prefix = address.removeprefix("s3://").strip("/").partition("/")
        self.root = f"{prefix}/" if prefix else ""
        self.label, self.role = f"s3://{self.name}/{self.root}", role

    @cached_property
    def client(self) -> Any:
        import boto3

        if not self.role:
            return boto3.Session().client("s3")
        sts = boto3.Session().client("sts")
        keys = sts.assume_role(RoleArn=self.role, RoleSessionName="hathifiles")["Credentials"]
        session = boto3.Session(keys["AccessKeyId"], keys["SecretAccessKey"], keys["SessionToken"])
        return session.client("s3")

    def send(self, parcel: Parcel) -> str:
        try:
            from boto3.exceptions import Boto3Error
            from botocore.exceptions import BotoCoreError, ClientError
        except ModuleNotFoundError as error:
            raise IngestError('$S3_BUCKET needs the s3 extra: pip install ".[s3]"') from error
        try:
            return super().send(parcel)
        except (Boto3Error, BotoCoreError, ClientError, ValueError) as error:
            raise IngestError(f"{self.label}: {error}") from error

    def names(self, folder: str) -> list[str]:
        pages = self.client.get_paginator("list_objects_v2").paginate(
            Bucket=self.name, Prefix=self.root + folder, Delimiter="/"
        )
        return [x["Key"].rpartition("/")[2] for page in pages for x in page.get("Contents", [])]

    def checksum(self, key: str) -> str:
        found = self.client.head_object(Bucket=self.name, Key=self.root + key)
        return str(found["Metadata"].get("sha256"))

    def put(self, key: str, path: Path, checksum: str) -> None:
        details = {"Metadata": {"sha256": checksum}, "ContentType": CONTENT_TYPES[path.suffix]}
        self.client.upload_file(str(path), self.name, self.root + key, ExtraArgs=details)
