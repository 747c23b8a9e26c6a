<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="meadow_tiles" tilewidth="96" tileheight="96" tilecount="56" columns="8" tilerendersize="grid">
 <image source="meadow_tiles.png" width="768" height="672"/>
</tileset>
